import { counted, formatShare, percentFormat } from '../core/numbers';
import type { ForecastCheck } from '../core/plan/forecastCheck';
import { forecastCheck } from '../engine/scores/modelTable';
import { followsPaper } from '../engine/study';
import { lineFigure, type Series } from '../figures/LineChart';
import { advises, text, type Section } from './section';

const percent = percentFormat('~%');

const charts = [
  {
    part: 'hits',
    id: 'calibration',
    title: 'The chance of a hit',
    x: 'Stated for served items',
    y: 'Share that were hits',
    format: percent,
  },
  {
    part: 'spread',
    id: 'spread',
    title: 'The risk σ',
    x: 'Stated',
    y: 'Real spread of extra hits',
    format: undefined,
  },
  {
    part: 'fewer',
    id: 'chance',
    title: 'The chance of fewer hits',
    x: 'Stated',
    y: 'Share who had fewer',
    format: percent,
  },
] as const;

/** With fewer users than this in each fifth, a real figure is mostly luck. */
const leastPerFifth = 10;

/** The served model's stated figures, against what happened in the test data. */
export const forecastsSection: Section<ForecastCheck> = {
  id: 'calibration',
  title: 'Does the risk come true?',
  about: 'The stated chances and risks, against what happened.',
  level: 'further',
  applies: (study) => advises(study) && !followsPaper(study),
  numbers: forecastCheck,
  write(_, check) {
    const json = { forecasts: check };
    if (check.users < 5 * leastPerFifth)
      return {
        json,
        blocks: [text('Too few scored users have an item of their own to check the stated figures.')],
      };
    const figures = charts.map(({ part, id, title, x, y, format }) => {
      const at = check[part].map(({ stated }) => stated);
      const lines: Series[] = [
        { name: 'Stated', tone: 'faint', dash: 'dashed', values: at },
        { name: 'Real', tone: 'accent', bold: true, values: check[part].map(({ real }) => real) },
      ];
      return {
        kind: 'figure' as const,
        ...lineFigure(id, title, {
          at,
          lines,
          x: { title: x, format },
          y: { title: y, format },
          points: true,
        }),
        height: 18,
      };
    });
    const words = `${counted(check.users, 'scored user')} have an item of their own. In fifths of them, the stated risk is on average within ${formatShare(check.spreadError)} of the real spread of extra hits, and the chance of fewer hits within ${check.fewerError.toFixed(3)} of what happened.`;
    return { json, blocks: [text(words), ...figures] };
  },
};
