import { expect, test } from 'vitest';
import { isotropic, posterior } from '../../core/estimators/gaussian';
import { trialsOf, truth } from '../../core/market/simulation';
import { solvePath } from '../../core/portfolio/solve';
import { expectClose } from '../../testing/expectClose';
import { expectFigure, frameOf } from '../../testing/figures';
import { examples, figureFive, threeFilms, threeFunds, twoFilms } from '../../views/learn/examples';
import { solveItems } from '../../views/learn/scene';
import { palettes } from '../parts/look';
import { Belief } from './Belief';
import { Bells } from './Bells';
import { CorrelationGrid } from './CorrelationGrid';
import { fitNames } from '../parts/fitNames';
import { namedPortfolios } from './namedPortfolios';
import { layOutPortfolios } from './planeLayout';
import { PortfolioPlane } from './PortfolioPlane';
import { Resampled } from './Resampled';
import { SecurityMarketLine } from './SecurityMarketLine';
import { rankingStretches } from './rankingStretches';

const frame = frameOf(560, 400);
const showingOf = (scene, layers) => ({ ...scene, layers, ...solveItems(scene.items, scene.rho) });
const plane = (scene, layers, x, y, own = frame) => (
  <PortfolioPlane frame={own} domain={{ x: [0, x], y }} showing={showingOf(scene, layers)} />
);
const ratings = [5, 4, 2, 5];
const rows = [
  [1, 0],
  [1, 0],
  [0, 1],
  [1, 0],
];

const figures = {
  dominance: plane({ ...threeFilms, weights: [0.5, 0.5, 0] }, ['cloud', 'mix', 'dominance'], 1, [3.3, 4.4]),
  tangency: plane({ ...threeFilms, short: true, b: 10, pinned: 1 }, ['frontier', 'optimum'], 1.1, [3.3, 4.5]),
  rankings: plane(figureFive, ['frontier', 'rankings'], 2, [1.7, 4.8]),
  'rankings-greyscale': plane(figureFive, ['frontier', 'rankings'], 2, [1.7, 4.8], {
    ...frame,
    palette: palettes.greyscale,
  }),
  capital: plane({ ...threeFunds, b: 6 }, ['frontier', 'optimum', 'capital', 'cash'], 0.25, [0.01, 0.11]),
  bells: <Bells frame={frame} bells={twoFilms.items} flop={3} />,
  belief: (
    <Belief
      frame={frame}
      tastes={['thrillers', 'musicals']}
      beliefs={[0, 2, 4].map((count) => posterior(isotropic([3, 3], 1), rows.slice(0, count), ratings, 1))}
    />
  ),
  resampled: (
    <Resampled
      frame={frame}
      domain={{ x: [0.05, 0.33], y: [-0.04, 0.36] }}
      truth={solvePath(truth, true)}
      trials={trialsOf({ years: 5 }).slice(0, 8)}
      portfolios
    />
  ),
  'security-market-line': (
    <SecurityMarketLine
      frame={frame}
      riskFree={0.02}
      alphas
      betas={{
        index: { name: 'Index', mu: 0.08 },
        assets: [
          { name: 'Tom & <Jerry>', beta: 1.5, mu: 0.09 },
          { name: 'Steady', beta: 0.4, mu: 0.06 },
        ],
      }}
    />
  ),
  correlations: (
    <CorrelationGrid frame={frame} {...showingOf(examples['Ten films'], []).frontiers} chosen={[2, 0]} />
  ),
};

test.each(Object.entries(figures))('%s', (name, figure) => expectFigure(name, figure));

test('the coloured stretches join up, from the safest ranking to the boldest', () => {
  const chart = layOutPortfolios(frame, { x: [0, 2], y: [1.7, 4.8] }, false);
  const stretches = rankingStretches(chart, showingOf(figureFive, []).frontiers.long.upper);
  expect(stretches.map(({ ranking }) => ranking.join(''))).toEqual(['012', '021', '201', '210']);
  for (const k of [1, 2, 3]) expect(stretches[k].points[0]).toEqual(stretches[k - 1].points.at(-1));
});

test('the optimum with cash is the optimum of the funds and a riskless item', () => {
  const { cash } = namedPortfolios(showingOf({ ...threeFunds, b: 6 }, ['capital', 'cash']));
  const items = [...threeFunds.items, { name: 'Cash', mu: threeFunds.riskFree, sigma: 0 }];
  const withCash = { ...threeFunds, b: 6, items, rho: [...threeFunds.rho, [0, 0, 0]] };
  const { optimum } = namedPortfolios(showingOf(withCash, ['optimum']));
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
