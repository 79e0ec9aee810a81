import { useMemo } from 'react';
import type { Frontiers } from '../../../core/market/frontiers';
import { risk } from '../../../core/portfolio/moments';
import { Aversion } from '../controls';
import { PlaneFigure } from '../figures/PlaneFigure';
import { sceneOf, solveItems, stageOf, typedCorrelation, type Item, type LiveScene } from '../scene';
import { aversion } from '../variables';
import { weightLines } from './choosing';
import { tex, wordsFor, type FigureProps, type Lesson } from './lesson';

/** The same items, each less the first, which is the benchmark and so stands at the origin. */
export function againstBenchmark(items: Item[], rho: number[][]): Frontiers {
  const correlation = typedCorrelation(rho);
  const own = (i: number, j: number) => correlation[i][j] * items[i].sigma * items[j].sigma;
  const covariance = (i: number, j: number) => own(i, j) - own(i, 0) - own(0, j) + own(0, 0);
  const gaps = items.map(({ name, mu }, k) => ({
    name,
    mu: mu - items[0].mu,
    sigma: Math.sqrt(Math.max(0, covariance(k, k))),
  }));
  const gapRho = rho.map((row, i) =>
    row.map((_, j) => covariance(i, j) / (gaps[i].sigma * gaps[j].sigma || Infinity)),
  );
  return solveItems(gaps, gapRho).frontiers;
}

function Planes(stage: FigureProps) {
  const { items, rho, layers, step, edit } = stage;
  const frontiers = useMemo(() => againstBenchmark(items, rho), [items, rho]);
  const heading = <h3>{step ? `Reward and risk against the ${items[0].name}` : 'Each mix by itself'}</h3>;
  const shown = step ? stageOf(stage, layers, frontiers) : stage;
  return <PlaneFigure key={Math.min(step, 1)} {...shown} edit={edit} movable={[]} heading={heading} />;
}

const films = sceneOf(
  { Blockbuster: [3.8, 0.7], 'Own pick': [4.3, 0.9], 'Sure dud': [2.6, 0.15] },
  [[0.2], [0, 0]],
  { b: 0.5 },
);
const funds = sceneOf(
  { Index: [0.07, 0.16], 'Stock picks': [0.1, 0.24], Bills: [0.02, 0.01] },
  [[0.6], [0, 0]],
  { money: true },
);

export function trackingError(money: boolean): Lesson {
  const { say, amount } = wordsFor(money);
  const scene = money ? funds : films;
  const [benchmark, pick, safe] = scene.items.map(({ name }) => name);
  const lines = ({ items, portfolios: { optimum } }: LiveScene, symbol: string) =>
    optimum && [tex`${symbol} = ${amount(risk(optimum))}`, ...weightLines(items, optimum)];
  return {
    id: 'tracking-error',
    title: 'Tracking error',
    source: say('Roll 1992; Wang, Bennett and Collins-Thompson 2012', 'Roll 1992'),
    scene,
    figures: [Planes],
    onward: 'explore',
    steps: [
      {
        text: say(
          `If you do not personalize, this viewer gets the ${benchmark}. The ${pick} promises more, and may disappoint. So be cautious: raise b, and read the weights. The optimum runs to the ${safe}, which is certain and bad. A mix’s own variance counts a sure miss as safe.`,
          `You run a fund, and your clients could buy the ${benchmark} instead. Your ${pick} promise more, and may trail it. So be cautious: raise b, and read the weights. The optimum runs to ${safe}, which hardly vary, and trail the ${benchmark} in most years. A mix’s own variance is not the risk that you run.`,
        ),
        layers: ['frontier', 'optimum'],
        controls: [Aversion],
        formula: (stage) => lines(stage, tex`\sigma`),
      },
      {
        text: `What hurts is doing worse than the ${benchmark}. So make it the *benchmark*, and take it away from every outcome. Reward becomes the extra over it, and risk the spread of that extra: the *tracking error*. The ${benchmark} now stands at the origin, and ${say(`the ${safe} is`, `${safe} are`)} far from safe.${say(' Explore draws this plane for each user, with the popular list as the benchmark.', '')}`,
        formula: (stage) =>
          lines(stageOf(stage, [], againstBenchmark(stage.items, stage.rho)), tex`\text{Tracking error}`),
      },
    ],
    question: {
      text: 'With tracking error as the risk, where does great caution lead?',
      options: [`To ${say('the ', '')}${safe}`, 'To equal weights', `Back to the ${benchmark}`],
      answer: 2,
      task: 'Push b to the cautious end.',
      variables: [aversion],
      solution: [100],
      done: ({ b }) => b >= say(10, 30),
      because: `Only the ${benchmark} is sure never to trail the ${benchmark}. So b becomes a dial, from your own ${say('pick', 'picks')} back to what ${say('everyone gets', 'your clients could have had anyway')}.`,
    },
  };
}
