import { mean, range } from 'd3';
import { historyCount, trialsOf, truth, type Method } from '../../../core/market/simulation';
import { momentsOf, risk } from '../../../core/portfolio/moments';
import { weightsAt } from '../../../core/portfolio/path';
import { solvePath } from '../../../core/portfolio/solve';
import { resampledFigure } from '../../../figures/learn/resampledFigure';
import { CheckField } from '../../shared/controls/fields';
import { threeFunds } from '../examples';
import type { Scene } from '../scene';
import { ownSlider, type Variable } from '../variables';
import { charted, drawn, percent, tex, type Lesson } from './lesson';
import { average, sharpeLines, trueFrontier } from './trials';

const leastRisk = risk(momentsOf(truth, weightsAt(solvePath(truth, false)!, Infinity)));

const fewYears = ownSlider('years', 1, { label: 'Years of data', range: [1, 10], step: 1 });
const shrinking: Variable = {
  ...ownSlider('shrink', 0, { label: 'Shrink', range: [0, 1], step: 1 }),
  Input: (stage) => (
    <CheckField
      checked={shrinking.get(stage) === 1}
      onChange={(on) => stage.edit(shrinking.set(stage, Number(on)))}
    >
      Shrink Σ (Ledoit–Wolf)
    </CheckField>
  ),
};
const safestOf = (scene: Scene, count = fewYears.get(scene)): Method => ({
  years: count,
  safest: true,
  shrink: shrinking.get(scene) === 1,
});

const RiskByYears = charted((scene) => {
  const at = range(1, fewYears.range[1] + 1);
  const along = (side: 'promised' | 'delivered') =>
    at.map((count) => 100 * average(safestOf(scene, count), side, risk));
  return {
    id: 'safest',
    title: 'Risk of the mix that seems safest',
    note: `mean of ${historyCount} histories`,
    at,
    x: { title: 'Years of data' },
    y: { title: 'Risk σ (% a year)', domain: [0, 28] },
    cursor: fewYears.get(scene),
    lines: [
      { name: 'Delivered', values: along('delivered'), tone: 'accent', bold: true },
      { name: 'Least possible', values: at.map(() => 100 * leastRisk), tone: 'faint' },
      { name: 'Promised', values: along('promised'), tone: 'text', dash: 'dashed' },
    ],
  };
});

const riskLines = (scene: Scene) => [
  tex`\text{Risk promised: } ${percent(average(safestOf(scene), 'promised', risk))}`,
  tex`\text{delivered: } ${percent(average(safestOf(scene), 'delivered', risk))}`,
];

export const shrinkage: Lesson = {
  id: 'shrinkage',
  title: 'What shrinkage repairs',
  source: 'Ledoit and Wolf 2004',
  scene: threeFunds,
  figures: [RiskByYears],
  steps: [
    {
      text: 'If μ is so hard to estimate, ignore it, and buy the safest mix, with short positions allowed. That needs only the *covariance matrix* Σ. But for ten stocks Σ holds 55 numbers. With few months, some stocks seem to cancel each other by pure chance, and the optimiser bets on it.',
      controls: [fewYears.Input],
      formula: riskLines,
    },
    {
      text: '*Shrinkage* pulls a noisy estimate part of the way toward a plain guess. Here the guess is that all stocks have the same variance m and no correlation. Ledoit and Wolf work out the share δ from the data: the noisier the estimate S, the harder they pull.',
      formula: (scene) => [tex`\Sigma = (1 - \delta)\,S + \delta\,m I`, ...riskLines(scene)],
    },
  ],
  question: {
    text: 'From one year of data, the safest mix promises a risk of 4 % and delivers 26 %. What does it deliver if Σ is shrunk?',
    options: ['The 4 % that was promised', 'About 13 %', 'Still about 26 %'],
    answer: 1,
    task: 'Turn shrinkage on.',
    variables: [shrinking],
    solution: [1],
    because:
      'Shrunk, it promises 9.6 % and delivers 13.2 %. A guess that is wrong but steady beats an estimate that is noisy. It helps most where data is short, and it does nothing for the error in μ.',
  },
};

const cap = ownSlider('cap', 1, { label: 'Cap on one stock, %', range: [0.1, 1], step: 0.05, factor: 100 });
const byCap = (scene: Scene): Method => ({ years: 5, cap: cap.get(scene) });

export const caps: Lesson = {
  id: 'caps',
  title: 'What caps repair',
  source: 'Frost and Savarino 1988; Jagannathan and Ma 2003',
  scene: threeFunds,
  figures: [drawn((scene) => resampledFigure(trueFrontier, trialsOf(byCap(scene)), true))],
  onward: 'held',
  steps: [
    {
      text: 'Go back to maximum Sharpe on five years of data. Its trouble is the error in μ: it piles the money into the two or three stocks that were luckiest. A *cap* forbids that. No stock may have more than a set share. Lower the cap a little.',
      controls: [cap.Input],
      formula(scene) {
        const largest = mean(trialsOf(byCap(scene)), ({ weights }) => Math.max(...weights))!;
        return [tex`\text{Largest weight, on average: } ${percent(largest, 0)}`];
      },
    },
    {
      text: 'A cap can only lower what the estimates promise, as it takes choices away. If the estimates were right, it could only do harm. With ten stocks, a cap of 10 % leaves just one choice: equal weights.',
      controls: [],
      formula: (scene) => sharpeLines(byCap(scene)),
    },
  ],
  question: {
    text: 'A cap of 15 % forbids even the mix that is truly best. What does it do to the Sharpe ratio that is delivered?',
    options: ['It lowers it', 'Nothing', 'It raises it'],
    answer: 2,
    task: 'Lower the cap to 15 %.',
    variables: [cap],
    solution: [0.15],
    because:
      'At 15 % the promise falls from 0.996 to 0.727, and what is delivered rises from 0.385 to 0.431. The cap stops the optimiser from acting on its largest errors.',
  },
};
