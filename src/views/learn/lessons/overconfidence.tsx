import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { range, sum } from 'd3';
import { twoFilms } from '../examples';
import { ownSlider } from '../variables';
import { charted, live, percent, tex, type Lesson } from './lesson';

/** A viewer's true ratings have this mean and the spread σ. Each estimate is off by σ too. */
const [usual, sigma] = [3.4, 0.3];

const dz = 0.05;
const scores = range(-6, 7, dz);

/**
 * The film whose estimate is the highest of `count`, once estimates are moved a share `pull` of the way to the mean.
 * Given an estimate that leads the mean by d, the truth leads it by d/2, give or take σ/√2.
 */
export function topFilm(count: number, pull: number) {
  const chances = scores.map(
    (z) => normalCdf(z + dz / 2, 0, 1) ** count - normalCdf(z - dz / 2, 0, 1) ** count,
  );
  const expected = (of: (lead: number) => number) =>
    sum(scores, (z, k) => chances[k] * of(z * sigma * Math.SQRT2));
  return {
    promised: usual + expected((lead) => (1 - pull) * lead),
    delivered: usual + expected((lead) => lead / 2),
    shortfall: expected((lead) => normalCdf((1 - pull) * lead - sigma, lead / 2, sigma / Math.SQRT2)),
  };
}

const films = ownSlider('films', 1, { label: 'Films to choose from', range: [1, 1000], step: 1 });
const pull = ownSlider('pull', 0, { label: 'Shrinkage, %', range: [0, 1], step: 0.05, factor: 100 });
const counts = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000];

const TopFilm = charted((scene) => {
  // The lines grow with the slider, so that the figure does not give the answer away.
  const most = Math.max(3, films.get(scene));
  const at = [...counts.filter((count) => count < most), most];
  const tops = at.map((count) => topFilm(count, pull.get(scene)));
  return {
    id: 'top-film',
    title: 'The film at the top of the list',
    at,
    x: { title: 'Films to choose from', log: true, ticks: most > 20 ? undefined : at },
    y: { title: 'Rating (stars)', domain: [3, 5] },
    cursor: films.get(scene),
    lines: [
      { name: 'Promised μ', values: tops.map(({ promised }) => promised), tone: 'text', dash: 'dashed' },
      { name: 'μ − σ', values: tops.map(({ promised }) => promised - sigma), tone: 'faint' },
      { name: 'Delivered', values: tops.map(({ delivered }) => delivered), tone: 'accent', bold: true },
    ],
  };
});

export const overconfidence: Lesson = {
  id: 'overconfidence',
  title: 'Why a recommender’s σ can fail',
  source: 'Smith and Winkler 2006',
  scene: twoFilms,
  figures: [TopFilm],
  onward: 'explore',
  steps: [
    {
      text: 'A recommender is an optimiser fed with estimates too. Say it estimates a viewer’s rating of each film, with an honest error of σ = 0.3 stars. For a film taken at random, μ is right on average, and the truth falls below μ − σ only 16 % of the time.',
      formula(scene) {
        const { promised, delivered, shortfall } = topFilm(films.get(scene), pull.get(scene));
        return [
          tex`\text{Promised: } ${live(promised)}`,
          tex`\text{delivered: } ${live(delivered)}`,
          tex`P(\text{truth} < \mu - \sigma) = ${percent(shortfall, 0)}`,
        ];
      },
    },
    {
      text: 'But it does not take a film at random. It takes the one with the highest estimate, and so prefers films whose error is upward. That is the *optimiser’s curse*. Shrinking every estimate toward the mean repairs it, but only if you know how far to shrink. Here half-way is right.',
      controls: [films.Input, pull.Input],
    },
  ],
  question: {
    text: 'It picks the best of 1,000 films, and does not shrink. How often does the truth fall below that film’s μ − σ?',
    options: ['Still 16 % of the time', 'About half the time', 'Almost always'],
    answer: 2,
    task: 'Raise the number of films to 1,000.',
    variables: [films],
    solution: [1000],
    done: (scene) => films.get(scene) >= 900,
    because:
      'Of 1,000 films, the top one promises 4.78 and delivers 4.09, and falls short 96 % of the time. A σ that is honest for every film is not honest for the chosen one. So judge a list, like a portfolio, by what it delivers on held-out data.',
  },
};
