import { renderToStaticMarkup } from 'react-dom/server';
import { expect } from 'vitest';
import { handoversOf } from '../core/plan/tracking';
import { buildPortfolio } from '../core/portfolio/portfolio';
import { palettes } from '../figures/parts/look';
import { mixViewOf } from '../figures/plane/mixView';
import { plottedLists } from '../figures/plane/plotted';

export const frameOf = (width, height, more = {}) => ({
  width,
  height,
  size: 13,
  palette: palettes.light,
  ...more,
});

/** Compares a figure with `__snapshots__/NAME.svg` beside the test: a file to open and look at before accepting it. */
export const expectFigure = (name, figure) =>
  expect(`${renderToStaticMarkup(figure).replace(/>(?=<[^/])/g, '>\n')}\n`).toMatchFileSnapshot(
    `__snapshots__/${name}.svg`,
  );

export const starUnits = { estimator: 'PMF posterior', reward: 'expected rating', offset: 0, factor: 1 };

/** A list of the items from `first` on, all equally correlated. */
export const portfolioOf = (first, mu, sigma, longOnly = false) =>
  buildPortfolio(
    mu.map((_, k) => first + k),
    { mu, sigma, correlation: (i, j) => (i === j ? 1 : 0.3) },
    longOnly,
  );

const titles = [
  'Amélie et les Œufs (2001)',
  'Tom & <Jerry>',
  '=1+1',
  'The Very Long Title of a Film That Nobody Could Ever Finish Saying (1964)',
  'Žižek v Łodzi',
  'Ζορμπάς',
  'Сталкер',
  'Iron Reef',
];

const names = { personalized: 'Personalized', popular: 'Popular' };

export const inventedPlot = (
  units = starUnits,
  personalized = portfolioOf(0, [4.6, 4.3, 4.5, 4.1], [0.3, 0.22, 0.35, 0.26]),
) => ({
  units,
  lists: plottedLists(
    { personalized, popular: portfolioOf(4, [4, 3.7, 3.9, 3.6], [0.42, 0.33, 0.43, 0.38]) },
    names,
    titles,
  ),
});

const candidates = [0.3, 0.22, 0.12, 0.08, 0.5, 0.35, 0.26].map((p, item) => ({
  item,
  p,
  popular: item < 4,
  personalized: item > 3 || !item,
}));
export const inventedMix = mixViewOf(
  { candidates, handovers: handoversOf(candidates) },
  { level: 1, odds: 1 },
  titles,
);

const rowsOf = (tone, items) =>
  items.map((item) => ({
    key: `${tone} ${item}`,
    title: titles[item],
    tone,
    value: '0.25',
    hit: item % 3 === 0,
  }));

/** A synthetic panel of a case study, with awkward titles. */
export const inventedPanel = (change = {}) => ({
  title: 'Personalized dominates',
  note: '',
  user: '7',
  attributes: 'age 30, teacher',
  setting: 'BPR against POP, n = 4',
  b: 8,
  plot: inventedPlot(),
  names,
  lists: { personalized: rowsOf('personalized', [0, 1, 2, 3]), popular: rowsOf('popular', [4, 5, 6, 7]) },
  heldOut: [
    { measure: 'P@4', personalized: 0.5, popular: 0.25 },
    { measure: 'NDCG@4', personalized: 0.62, popular: 0.2 },
    { measure: 'MRR@4', personalized: 1, popular: 0.5 },
  ],
  history: [...titles, ...titles].map((title, k) => ({
    title,
    value: String(5 - Math.floor(k / 4)),
    mainstream: 0.5,
  })),
  historySummary: '16 ratings, more mainstream than 40 % of users',
  ...change,
});
