import { range } from 'd3';
import { sceneOf, tidy, type Scene } from './scene';

export const threeFilms = sceneOf({ Comedy: [3.5, 0.4], Thriller: [4.2, 0.8], Western: [3.7, 0.65] }, [
  [0],
  [-0.1, 0.3],
]);

/** The films' risks and correlations, scaled to funds, so that the early lessons teach the same in either track. */
const funds = sceneOf(
  { Bonds: [0.04, 0.08], Shares: [0.1, 0.16], Property: [0.06, 0.13] },
  threeFilms.rho.slice(1),
  { money: true },
);
export const threeItems = (money: boolean): Scene => (money ? funds : threeFilms);

export function twoItems(money: boolean): Scene {
  const { items, ...rest } = threeItems(money);
  return { items: items.slice(0, 2), ...rest, rho: [[], [0.5]], weights: [0.5, 0.5] };
}
export const twoFilms = twoItems(false);

/** The covariances −0.5, −0.7 and −0.4 are those of Zhang et al. 2013, Figure 5; μ and σ are chosen to give its four rankings. */
export const figureFive = sceneOf({ Musical: [2, 0.9], Western: [3.2, 1.3], Thriller: [4.5, 1.6] }, [
  [-0.5 / (0.9 * 1.3)],
  [-0.7 / (0.9 * 1.6), -0.4 / (1.3 * 1.6)],
]);

export const threeFunds = sceneOf(
  { Bonds: [0.04, 0.07], Property: [0.07, 0.16], Shares: [0.1, 0.2] },
  [[0.2], [0.1, 0.4]],
  { money: true, b: 2 },
);

const tenFilms = sceneOf(
  {
    Comedy: [3.5, 0.4],
    Romance: [3.3, 0.55],
    Musical: [3.1, 0.75],
    Cartoon: [3.8, 0.6],
    Fantasy: [4, 0.95],
    Western: [3.6, 0.8],
    'War film': [3.9, 0.75],
    Thriller: [4.2, 0.8],
    Mystery: [4.4, 1.1],
    Horror: [3.4, 1.05],
  },
  // Neighbours in the list are alike.
  range(1, 10).map((i) => range(i).map((j) => tidy(0.6 ** (i - j), 2))),
);

export const examples = {
  'Three films': threeFilms,
  'Ten films': tenFilms,
  'Zhang’s Figure 5': figureFive,
  'Three funds': threeFunds,
} satisfies Record<string, Scene>;
