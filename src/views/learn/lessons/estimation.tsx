import { range } from 'd3';
import { hold } from '../../../core/market/held';
import { equalWeights, portfolioNames, sharpeWeights } from '../../../core/market/portfolios';
import {
  historyCount,
  mostYears,
  simulatedRate,
  simulateReturns,
  trialOn,
  trialsOf,
  truth,
  type Method,
} from '../../../core/market/simulation';
import { momentsOf } from '../../../core/portfolio/moments';
import { resampledFigure } from '../../../figures/learn/resampledFigure';
import { threeFunds } from '../examples';
import { portfolioLine } from '../figures/portfolioLines';
import { tidy, type Scene } from '../scene';
import { ownSlider } from '../variables';
import { charted, drawn, live, percent, tex, type Lesson } from './lesson';
import { average, sharpe, sharpeLines, trueFrontier } from './trials';

const best = sharpe(momentsOf(truth, sharpeWeights(trueFrontier, simulatedRate)!));
const equal = equalWeights(truth.mu.length);
const equalSharpe = sharpe(momentsOf(truth, equal));

const years = ownSlider('years', 5, { label: 'Years of data', range: [5, mostYears], step: 5 });
const byYears = (scene: Scene): Method => ({ years: years.get(scene) });

export const estimationError: Lesson = {
  id: 'estimation-error',
  title: 'Estimation error',
  source: 'Jobson and Korkie 1981; Michaud 1989',
  scene: threeFunds,
  figures: [drawn((scene) => resampledFigure(trueFrontier, trialsOf(byYears(scene)), scene.step > 0))],
  steps: [
    {
      text: 'So far μ and σ were given. In life they are *estimates* from past returns. Here are ten invented stocks, so for once we know the true frontier. Draw five years of monthly returns from them, estimate, and trace the frontier. Each thin line is one such history. Add years.',
      controls: [years.Input],
      formula: (scene) =>
        tex`\text{Error of an estimated } \mu = \dfrac{\sigma}{\sqrt{\text{years}}} = \dfrac{${percent(0.2, 0)}}{\sqrt{${live(years.get(scene), 0)}}} = ${percent(0.2 / Math.sqrt(years.get(scene)))}`,
    },
    {
      text: `In each of ${historyCount} histories, buy the mix that seems to have the largest Sharpe ratio. A hollow dot is what the estimates *promise*. A filled dot is what that mix truly *delivers*. The errors do not cancel: the optimiser seeks out the stocks whose past was luckiest.`,
      formula: (scene) => [...sharpeLines(byYears(scene)), tex`\text{best possible: } ${live(best, 3)}`],
    },
  ],
  question: {
    text: 'With five years of data, the promised Sharpe ratio is too high by 0.611. How much of that gap is left with fifty years?',
    options: ['None', 'About a fifth', 'All of it'],
    answer: 1,
    task: 'Raise the years to 50.',
    variables: [years],
    solution: [mostYears],
    because:
      'With fifty years it promises 0.566 and delivers 0.434. The error of a mean falls only with the square root of the years, and real stocks do not stay the same for that long.',
  },
};

const history = ownSlider('history', 1, { label: 'History', range: [1, historyCount], step: 1 });
const heldYears = 10;

function heldOf(scene: Scene) {
  const trial = trialOn(history.get(scene) - 1, byYears(scene));
  const future = simulateReturns(heldYears, 'future', history.get(scene));
  return { trial, sharpe: hold(future, trial.weights), equal: hold(future, equal) };
}

const Growth = charted((scene) => {
  const held = heldOf(scene);
  return {
    id: 'growth',
    title: 'What 1 grows to',
    note: `after history ${history.get(scene)}`,
    at: range(12 * heldYears + 1).map((month) => month / 12),
    x: { title: 'Years after the fit' },
    y: { title: 'Value' },
    level: 1,
    lines: [portfolioLine('sharpe', held.sharpe.growth), portfolioLine('equal', held.equal.growth)],
  };
});

const DeliveredByYears = charted((scene) => {
  // The lines grow with the slider, so that the figure does not give the answer away.
  const at = [2, 3, 4, ...range(5, years.get(scene) + 1, 5)];
  const delivered = at.map((count) => average({ years: count }, 'delivered'));
  const level = (value: number) => at.map(() => value);
  return {
    id: 'delivered',
    title: 'Sharpe ratio delivered',
    note: `mean of ${historyCount} histories`,
    at,
    x: { title: 'Years of data', ticks: at.length > 5 ? at.slice(3) : at, format: String },
    y: { title: 'Sharpe ratio', domain: [0.34, 0.5] },
    lines: [
      { name: 'Best possible', values: level(best), tone: 'faint' },
      portfolioLine('sharpe', delivered),
      portfolioLine('equal', level(equalSharpe)),
    ],
  };
});

export const fitAndHold: Lesson = {
  id: 'fit-and-hold',
  title: 'Fit here, hold there',
  source: 'DeMiguel, Garlappi and Uppal 2009',
  scene: threeFunds,
  figures: [(stage) => (stage.step ? <DeliveredByYears {...stage} /> : <Growth {...stage} />)],
  onward: 'held',
  steps: [
    {
      text: 'With real data nobody knows the truth, but there is a fair test. Fit the weights on five years, then hold them through ten years that the fit never saw: a *held-out* period. The rival needs no estimates at all. It puts *1/N* of the money in each of the N stocks. Try some histories.',
      controls: [history.Input],
      formula(scene) {
        const held = heldOf(scene);
        return [
          tex`\text{Sharpe ratio promised: } ${live(sharpe(held.trial.promised))}`,
          tex`\text{delivered: } ${live(sharpe(held.sharpe))}`,
          tex`\text{${portfolioNames.equal}: } ${live(sharpe(held.equal))}`,
        ];
      },
    },
    {
      text: 'One history proves little, as luck decides much of it. So take the mean over all the histories, and hold for ever. Equal weights are not the best mix, but they make no error of estimation. With five years of data, that error costs more than optimising gains.',
      controls: [],
      formula: (scene) => [
        ...sharpeLines(byYears(scene)),
        tex`\text{${portfolioNames.equal}: } ${live(equalSharpe, 3)}`,
      ],
    },
  ],
  question: {
    text: 'How many years of data does the optimiser need, just to draw level with equal weights?',
    options: ['About 10', 'About 20', 'About 40'],
    answer: 2,
    task: 'Add years until it delivers as much.',
    variables: [years],
    solution: [40],
    done: (scene) => tidy(average(byYears(scene), 'delivered'), 3) >= tidy(equalSharpe, 3),
    because:
      'Only with about 40 years does it reach the 0.427 that equal weights deliver with no data. Test any clever method against a simple one, on data that it has not seen.',
  },
};
