import { expect, test } from 'vitest';
import { trialsOf, truth } from '../../core/market/simulation';
import { solvePath } from '../../core/portfolio/solve';
import { expectClose } from '../../testing/expectClose';
import { expectFigure, frameOf } from '../../testing/figures';
import { examples, figureFive, threeFilms, threeFunds, twoFilms } from '../../views/learn/examples';
import { stageOf } from '../../views/learn/scene';
import { fitNames } from '../parts/fitNames';
import { palettes } from '../parts/look';
import { beliefFigure } from './beliefFigure';
import { bellsFigure } from './bellsFigure';
import { CorrelationGrid } from './CorrelationGrid';
import { PortfolioPlane } from './PortfolioPlane';
import { rankingStretches } from './rankingStretches';
import { resampledFigure } from './resampledFigure';
import { securityMarketFigure } from './securityMarketFigure';
import { layOutPortfolios } from './showing';

const frame = frameOf(560, 400);

const plane = (scene, layers, x, y, own = frame) => (
  <PortfolioPlane frame={own} domain={{ x: [0, x], y }} showing={stageOf(scene, layers)} />
);
const figures = {
  dominance: plane({ ...threeFilms, weights: [0.5, 0.5, 0] }, ['cloud', 'mix', 'dominance'], 1, [3.3, 4.4]),
  tangency: plane({ ...threeFilms, short: true, b: 10, pinned: 1 }, ['frontier', 'optimum'], 1.1, [3.3, 4.5]),
  rankings: plane(figureFive, ['frontier', 'rankings'], 2, [1.7, 4.8]),
  'rankings-greyscale': plane(figureFive, ['frontier', 'rankings'], 2, [1.7, 4.8], {
    ...frame,
    palette: palettes.greyscale,
  }),
  capital: plane({ ...threeFunds, b: 6 }, ['frontier', 'optimum', 'capital', 'cash'], 0.25, [0.01, 0.11]),
  bells: bellsFigure(twoFilms.items, false, 3).draw(frame),
  belief: beliefFigure(
    ['thrillers', 'musicals'],
    [0, 2, 3].map((count) => [
      { count, mu: 3 + count / 2, sigma: (1 + count) ** -0.5 },
      { count: 0, mu: 3, sigma: 1 },
    ]),
  ).draw(frame),
  resampled: resampledFigure(solvePath(truth, true), trialsOf({ years: 5 }).slice(0, 8), true).draw(frame),
  'security-market-line': securityMarketFigure(
    {
      index: { name: 'Index', mu: 0.08 },
      assets: [
        { name: 'Tom & <Jerry>', beta: 1.5, mu: 0.09 },
        { name: 'Steady', beta: 0.4, mu: 0.06 },
      ],
    },
    0.02,
    undefined,
    true,
  ).draw(frame),
  correlations: (
    <CorrelationGrid frame={frame} {...stageOf(examples['Ten films'], []).frontiers} chosen={[2, 0]} />
  ),
};

test.each(Object.entries(figures))('%s', (name, figure) => expectFigure(name, figure));

test('the coloured stretches join up, from the safest ranking to the boldest', () => {
  const chart = layOutPortfolios(frame, { x: [0, 2], y: [1.7, 4.8] }, false);
  const stretches = rankingStretches(chart, stageOf(figureFive, []).frontiers.long.upper);
  expect(stretches.map(({ ranking }) => ranking.join(''))).toEqual(['012', '021', '201', '210']);
  for (const k of [1, 2, 3]) expect(stretches[k].points[0]).toEqual(stretches[k - 1].points.at(-1));
});

test('the optimum with cash is the optimum of the funds and a riskless item', () => {
  const { cash } = stageOf({ ...threeFunds, b: 6 }, []).portfolios;
  const items = [...threeFunds.items, { name: 'Cash', mu: threeFunds.riskFree, sigma: 0 }];
  const withCash = { ...threeFunds, b: 6, items, rho: [...threeFunds.rho, [0, 0, 0]] };
  const { optimum } = stageOf({ ...withCash, weights: [1, 0, 0, 0] }, []).portfolios;
  expectClose(
    [cash.mean, cash.variance, cash.weights],
    [optimum.mean, optimum.variance, optimum.weights.slice(0, 3)],
  );
});

test.each([
  [
    ['Vanguard Total Stock Market Index', 'Vanguard Total Bond Market Index', 'Gold'],
    [/^…Stock/, /^…Bond/, /^Gold$/],
  ],
  [
    ['iShares Core MSCI World Acc', 'iShares Core MSCI World Dist', 'iShares Core S&P 500'],
    [/Acc$/, /Dist$/, /^…S&P/],
  ],
  [
    ['Portfolio_of_client_000017', 'Portfolio_of_client_000018'],
    [/17$/, /18$/],
  ],
  [
    ['The Lord of the Rings', 'The Lord of the Rings II'],
    [/Rings$/, /II$/],
  ],
])('long names stay apart when they are cut: %j', (names, wanted) =>
  expect(fitNames(names, 80, 13)).toEqual(wanted.map((pattern) => expect.stringMatching(pattern))),
);
