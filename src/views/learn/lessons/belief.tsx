import { range, sum } from 'd3';
import { isotropic, posterior, project } from '../../../core/estimators/gaussian';
import { beliefFigure } from '../../../figures/learn/beliefFigure';
import { bellsFigure } from '../../../figures/learn/bellsFigure';
import { twoFilms } from '../examples';
import { limits } from '../scene';
import { slider } from '../variables';
import { drawn, live, tex, type Lesson } from './lesson';

/** Each genre's film vector, and an invented viewer's ratings of such films. */
const genres = [
  { one: 'Thriller', vector: [1, 0], stars: Array.from('54535445354544535445', Number) },
  { one: 'Musical', vector: [0, 1], stars: Array.from('21323122413221232132', Number) },
];

/** What is believed of a new film of each genre, after so many ratings of each. */
function unseenFilms(counts: number[]) {
  const vectors = genres.flatMap(({ vector }, k) => range(counts[k]).map(() => vector));
  const seen = genres.flatMap(({ stars }, k) => stars.slice(0, counts[k]));
  const taste = posterior(isotropic([3, 3], 1), vectors, seen, 1);
  return genres.map(({ one, vector }, k) => ({
    name: `New ${one.toLowerCase()}`,
    count: counts[k],
    ...project(taste, vector),
  }));
}

const Beliefs = drawn(({ ratings }) => {
  const counts = range(Math.max(...ratings) + 1).map((most) => ratings.map((count) => Math.min(count, most)));
  return beliefFigure(['thrillers', 'musicals'], counts.map(unseenFilms));
});

const rated = genres.map(({ one }, k) =>
  slider({
    label: `${one}s rated`,
    range: limits.ratings,
    step: 1,
    get: ({ ratings }) => ratings[k],
    set: ({ ratings }, count) => ({ ratings: k ? [ratings[0], count] : [count, ratings[1]] }),
  }),
);

export const belief: Lesson = {
  id: 'belief',
  title: 'Where σ comes from',
  source: 'Zhang et al. 2013, Eq. 12–16',
  scene: { ...twoFilms, ratings: [3, 0] },
  figures: [Beliefs, drawn(({ ratings }) => bellsFigure(unseenFilms(ratings)))],
  steps: [
    {
      text: 'A recommender has to estimate μ and σ. Say a viewer has two tastes: for thrillers and for musicals. Before any rating, we guess 3 stars for each, give or take 1. That is the grey ring. This viewer has rated three thrillers, so the guess has moved. It is the average of the n ratings and our first guess. Add more ratings.',
      controls: rated.map(({ Input }) => Input),
      formula: ({ ratings }) =>
        unseenFilms(ratings).map(({ name, count, mu }, k) => {
          const total = sum(genres[k].stars.slice(0, count));
          return tex`\text{${name}: } \mu = \dfrac{3 + \text{sum}}{1 + n} = \dfrac{3 + ${live(total, 0)}}{1 + ${live(count, 0)}} = ${live(mu)}`;
        }),
    },
    {
      text: 'Each rating shrinks our doubt, but only about its own genre. The belief after the ratings is the *posterior*, and its width is a new film’s σ. So risk here is doubt about the viewer. A film is risky when they have rated little like it.',
      formula: ({ ratings }) =>
        unseenFilms(ratings).map(
          ({ name, count, sigma }) =>
            tex`\text{${name}: } \sigma^2 = \dfrac{1}{1 + n} = \dfrac{1}{1 + ${live(count, 0)}} = ${live(sigma)}^2`,
        ),
    },
  ],
  question: {
    text: 'Three ratings cut a new thriller’s σ from 1 to 0.5. How many ratings in all does it take to halve it again?',
    options: ['6', '9', '15'],
    answer: 2,
    task: 'Add thrillers until σ is 0.25.',
    variables: rated,
    solution: [15, 0],
    because:
      'To halve σ you need four times the evidence, and the first guess counts as one rating. The first few ratings teach the most. That is why personalizing is riskiest for new viewers.',
  },
};
