import { mean } from 'd3';
import { simulatedRate, trialsOf, truth, type Method } from '../../../core/market/simulation';
import type { Moments } from '../../../core/portfolio/moments';
import { sharpeRatio } from '../../../core/portfolio/sharpe';
import { solvePath } from '../../../core/portfolio/solve';
import { live, tex } from './lesson';

export const sharpe = (moments: Moments) => sharpeRatio(moments, simulatedRate);
export const trueFrontier = solvePath(truth, true)!;

/** Over all the histories. */
export const average = (method: Method, side: 'promised' | 'delivered', measure = sharpe) =>
  mean(trialsOf(method), (trial) => measure(trial[side]))!;

/** With three decimals, as the lessons turn on gaps that two would hide. */
export const sharpeLines = (method: Method) => [
  tex`\text{Sharpe ratio promised: } ${live(average(method, 'promised'), 3)}`,
  tex`\text{delivered: } ${live(average(method, 'delivered'), 3)}`,
];
