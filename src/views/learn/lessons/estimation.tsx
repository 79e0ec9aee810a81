import { mean, range } from 'd3';
import { hold } from '../../../core/market/held';
import { equalWeights, portfolioNames, safestWeights, sharpeWeights } from '../../../core/market/portfolios';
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
import { momentsOf, risk, type Moments } from '../../../core/portfolio/moments';
import { sharpeRatio } from '../../../core/portfolio/sharpe';
import { solvePath } from '../../../core/portfolio/solve';
import { Resampled, type ResampledProps } from '../../../figures/learn/Resampled';
import type { Domain } from '../../../figures/parts/look';
import { CheckField } from '../../shared/fields';
import { LineFigure } from '../../shared/LineFigure';
import { PageFigure } from '../../shared/PageFigure';
import type { ControlProps } from '../controls';
import { threeFunds } from '../examples';
import { portfolioLines } from '../figures/portfolioLines';
import type { Scene } from '../scene';
import { ownSlider, type Variable } from '../variables';
import { live, percent, tex, type Lesson, type StageProps } from './lesson';

const sharpe = (moments: Moments) => sharpeRatio(moments, simulatedRate);
const trueFrontier = solvePath(truth, true)!;
const best = sharpe(momentsOf(truth, sharpeWeights(trueFrontier, simulatedRate)!));
const leastRisk = risk(momentsOf(truth, safestWeights(solvePath(truth, false)!)));
const equal = equalWeights(truth.mu.length);
const equalSharpe = sharpe(momentsOf(truth, equal));

/** Over all the histories. */
const average = (method: Method, side: 'promised' | 'delivered', measure = sharpe) =>
  mean(trialsOf(method), (trial) => measure(trial[side]))!;

const sharpeLines = (method: Method) => [
  tex`\text{Sharpe ratio promised: } ${live(average(method, 'promised'))}`,
  tex`\text{delivered: } ${live(average(method, 'delivered'))}`,
];

const years = ownSlider('years', 5, { label: 'Years of data', range: [5, mostYears], step: 5 });
const byYears = (scene: Scene): Method => ({ years: years.get(scene) });
const domain: Domain = { x: [0.05, 0.33], y: [-0.07, 0.36] };

function ResampledFigure({ method, portfolios }: { method: Method } & Pick<ResampledProps, 'portfolios'>) {
  const trials = trialsOf(method);
  return (
    <PageFigure
      id="resampled"
      title="Estimates around the truth"
      draw={(frame) => (
        <Resampled
          frame={frame}
          domain={domain}
          truth={trueFrontier}
          trials={trials}
          portfolios={portfolios}
        />
      )}
      data={() => ({
        columns: ['History', 'Promised μ (%)', 'Promised σ (%)', 'Delivered μ (%)', 'Delivered σ (%)'],
        rows: trials.map(({ promised, delivered }, k) => [
          k + 1,
          ...[promised, delivered].flatMap((one) => [100 * one.mean, 100 * risk(one)]),
        ]),
      })}
    />
  );
}

function Estimates({ scene, step }: StageProps) {
  return <ResampledFigure method={byYears(scene)} portfolios={step > 0} />;
}

export const estimationError: Lesson = {
  id: 'estimation-error',
  title: 'Estimation error',
  source: 'Jobson and Korkie 1981; Michaud 1989',
  scene: threeFunds,
  figures: [Estimates],
  steps: [
    {
      text: 'So far μ and σ were given. In life they are *estimates* from past returns. Here are ten invented stocks, so for once we know the true frontier. Draw five years of monthly returns from them, estimate, and trace the frontier. Each thin line is one such history. Add years.',
      controls: [years.Input],
      formula: (_, scene) => [
        tex`\text{Error of an estimated } \mu = \dfrac{\sigma}{\sqrt{\text{years}}} = \dfrac{${percent(0.2, 0)}}{\sqrt{${live(years.get(scene), 0)}}} = ${percent(0.2 / Math.sqrt(years.get(scene)))}`,
      ],
    },
    {
      text: `In each of ${historyCount} histories, buy the mix that seems to have the largest Sharpe ratio. A hollow dot is what the estimates *promise*. A filled dot is what that mix truly *delivers*. The errors do not cancel: the optimiser seeks out the stocks whose past was luckiest.`,
      formula: (_, scene) => [...sharpeLines(byYears(scene)), tex`\text{best possible: } ${live(best)}`],
    },
  ],
  question: {
    text: 'With five years of data, the promised Sharpe ratio is too high by 0.61. How much of that gap is left with fifty years?',
    options: ['None', 'About a fifth', 'All of it'],
    answer: 1,
    task: 'Raise the years to 50.',
    variables: [years],
    solution: [mostYears],
    done: (_, scene) => years.get(scene) === mostYears,
    because:
      'With fifty years it promises 0.57 and delivers 0.43. The error of a mean falls only with the square root of the years, and real stocks do not stay the same for that long.',
  },
};

const history = ownSlider('history', 1, { label: 'History', range: [1, historyCount], step: 1 });
const heldYears = 10;

function heldOf(scene: Scene) {
  const trial = trialOn(history.get(scene) - 1, byYears(scene));
  const future = simulateReturns(heldYears, 'future', history.get(scene));
  return { trial, maximumSharpe: hold(future, trial.weights), equal: hold(future, equal) };
}

function Growth({ scene }: StageProps) {
  const held = heldOf(scene);
  return (
    <LineFigure
      id="growth"
      title="What 1 grows to"
      note={`after history ${history.get(scene)}`}
      height={0}
      at={range(12 * heldYears + 1).map((month) => month / 12)}
      x={{ title: 'Years after the fit' }}
      y={{ title: 'Value' }}
      level={1}
      lines={(['maximumSharpe', 'equal'] as const).map((id) => ({
        ...portfolioLines[id],
        values: held[id].growth,
      }))}
    />
  );
}

function DeliveredByYears({ scene }: StageProps) {
  // The lines grow with the slider, so that the figure does not give the answer away.
  const at = [2, 3, 4, ...range(5, years.get(scene) + 1, 5)];
  return (
    <LineFigure
      id="delivered"
      title="Sharpe ratio delivered"
      note={`mean of ${historyCount} histories`}
      height={0}
      at={at}
      x={{ title: 'Years of data', ticks: at.length > 5 ? at.slice(3) : at, format: String }}
      y={{ title: 'Sharpe ratio', domain: [0.34, 0.5] }}
      lines={[
        { name: 'Best possible', values: at.map(() => best), tone: 'faint' },
        {
          ...portfolioLines.maximumSharpe,
          values: at.map((count) => average({ years: count }, 'delivered')),
        },
        { ...portfolioLines.equal, values: at.map(() => equalSharpe) },
      ]}
    />
  );
}

function OneThenAll(props: StageProps) {
  return props.step ? <DeliveredByYears {...props} /> : <Growth {...props} />;
}

export const fitAndHold: Lesson = {
  id: 'fit-and-hold',
  title: 'Fit here, hold there',
  source: 'DeMiguel, Garlappi and Uppal 2009',
  scene: threeFunds,
  figures: [OneThenAll],
  onward: 'held',
  steps: [
    {
      text: 'With real data nobody knows the truth, but there is a fair test. Fit the weights on five years, then hold them through ten years that the fit never saw: a *held-out* period. The rival needs no estimates at all. It puts *1/N* of the money in each of the N stocks. Try some histories.',
      controls: [history.Input],
      formula(_, scene) {
        const held = heldOf(scene);
        return [
          tex`\text{Sharpe ratio promised: } ${live(sharpe(held.trial.promised))}`,
          tex`\text{delivered: } ${live(sharpe(held.maximumSharpe))}`,
          tex`\text{${portfolioNames.equal}: } ${live(sharpe(held.equal))}`,
        ];
      },
    },
    {
      text: 'One history proves little, as luck decides much of it. So take the mean over all the histories, and hold for ever. Equal weights are not the best mix, but they make no error of estimation. With five years of data, that error costs more than optimising gains.',
      controls: [],
      formula: (_, scene) => [
        ...sharpeLines(byYears(scene)),
        tex`\text{${portfolioNames.equal}: } ${live(equalSharpe)}`,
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
    done: (_, scene) => average(byYears(scene), 'delivered') > equalSharpe - 0.001,
    because:
      'Only with about 40 years does it reach the 0.43 that equal weights deliver with no data. Test any clever method against a simple one, on data that it has not seen.',
  },
};

const fewYears = ownSlider('years', 1, { label: 'Years of data', range: [1, 10], step: 1 });
const shrinking: Variable = {
  ...ownSlider('shrink', 0, { label: 'Shrink', range: [0, 1], step: 1 }),
  Input: function Shrink({ scene, edit }: ControlProps) {
    return (
      <CheckField
        checked={shrinking.get(scene) === 1}
        onChange={(on) => edit(shrinking.set(scene, Number(on)))}
      >
        Shrink Σ (Ledoit–Wolf)
      </CheckField>
    );
  },
};
const safestOf = (scene: Scene, count = fewYears.get(scene)): Method => ({
  years: count,
  safest: true,
  shrink: shrinking.get(scene) === 1,
});

function RiskByYears({ scene }: StageProps) {
  const at = range(1, fewYears.range[1] + 1);
  const along = (side: 'promised' | 'delivered') =>
    at.map((count) => 100 * average(safestOf(scene, count), side, risk));
  return (
    <LineFigure
      id="safest"
      title="Risk of the mix that seems safest"
      note={`mean of ${historyCount} histories`}
      height={0}
      at={at}
      x={{ title: 'Years of data' }}
      y={{ title: 'Risk σ (% a year)', domain: [0, 28] }}
      cursor={fewYears.get(scene)}
      lines={[
        { name: 'Delivered', values: along('delivered'), tone: 'accent', bold: true },
        { name: 'Least possible', values: at.map(() => 100 * leastRisk), tone: 'faint' },
        { name: 'Promised', values: along('promised'), tone: 'text', dash: 'dashed' },
      ]}
    />
  );
}

const riskLines = (_: unknown, scene: Scene) => [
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
      formula: (showing, scene) => [
        tex`\Sigma = (1 - \delta)\,S + \delta\,m I`,
        ...riskLines(showing, scene),
      ],
    },
  ],
  question: {
    text: 'From one year of data, the safest mix promises a risk of 4 % and delivers 26 %. What does it deliver if Σ is shrunk?',
    options: ['The 4 % that was promised', 'About 13 %', 'Still about 26 %'],
    answer: 1,
    task: 'Turn shrinkage on.',
    variables: [shrinking],
    solution: [1],
    done: (_, scene) => shrinking.get(scene) === 1,
    because:
      'Shrunk, it promises 9.6 % and delivers 13.2 %. A guess that is wrong but steady beats an estimate that is noisy. It helps most where data is short, and it does nothing for the error in μ.',
  },
};

const cap = ownSlider('cap', 1, { label: 'Cap on one stock, %', range: [0.1, 1], step: 0.05, factor: 100 });
const byCap = (scene: Scene): Method => ({ years: 5, cap: cap.get(scene) });

function Capped({ scene }: StageProps) {
  return <ResampledFigure method={byCap(scene)} portfolios />;
}

export const caps: Lesson = {
  id: 'caps',
  title: 'What caps repair',
  source: 'Frost and Savarino 1988; Jagannathan and Ma 2003',
  scene: threeFunds,
  figures: [Capped],
  onward: 'held',
  steps: [
    {
      text: 'Go back to maximum Sharpe on five years of data. Its trouble is the error in μ: it piles the money into the two or three stocks that were luckiest. A *cap* forbids that. No stock may have more than a set share. Lower the cap a little.',
      controls: [cap.Input],
      formula: (_, scene) => [
        tex`\text{Largest weight, on average: } ${percent(
          mean(trialsOf(byCap(scene)), ({ weights }) => Math.max(...weights))!,
          0,
        )}`,
      ],
    },
    {
      text: 'A cap can only lower what the estimates promise, as it takes choices away. If the estimates were right, it could only do harm. With ten stocks, a cap of 10 % leaves just one choice: equal weights.',
      controls: [],
      formula: (_, scene) => sharpeLines(byCap(scene)),
    },
  ],
  question: {
    text: 'A cap of 15 % forbids even the mix that is truly best. What does it do to the Sharpe ratio that is delivered?',
    options: ['It lowers it', 'Nothing', 'It raises it'],
    answer: 2,
    task: 'Lower the cap to 15 %.',
    variables: [cap],
    solution: [0.15],
    done: (_, scene) => cap.get(scene) <= 0.15,
    because:
      'At 15 % the promise falls from 1.00 to 0.73, and what is delivered rises from 0.38 to 0.43. The cap stops the optimiser from acting on its largest errors.',
  },
};
