import { range } from 'd3';
import { isotropic, posterior, project, type Gaussian } from '../../../core/estimators/gaussian';
import { Belief } from '../../../figures/learn/Belief';
import { PageFigure } from '../../shared/figure/PageFigure';
import { twoFilms } from '../examples';
import { BellsFigure } from '../figures/BellsFigure';
import { limits, type Scene } from '../scene';
import { slider } from '../variables';
import { live, tex, type Lesson, type StageProps } from './lesson';

/** Each genre's film vector, and an invented viewer's ratings of such films. */
const genres = [
  { one: 'Thriller', many: 'thrillers', vector: [1, 0], stars: Array.from('54535445354544535445', Number) },
  { one: 'Musical', many: 'musicals', vector: [0, 1], stars: Array.from('21323122413221232132', Number) },
];

function beliefAfter(counts: number[]): Gaussian {
  const seen = genres.flatMap(({ vector, stars }, k) =>
    stars.slice(0, counts[k]).map((star) => ({ vector, star })),
  );
  return posterior(
    isotropic([3, 3], 1),
    seen.map(({ vector }) => vector),
    seen.map(({ star }) => star),
    1,
  );
}

const unseenFilms = ({ ratings }: Scene) =>
  genres.map(({ one, vector }) => ({
    name: `New ${one.toLowerCase()}`,
    ...project(beliefAfter(ratings), vector),
  }));

function BeliefFigure({ scene: { ratings } }: StageProps) {
  const counts = range(Math.max(...ratings) + 1).map((most) => ratings.map((count) => Math.min(count, most)));
  const beliefs = counts.map(beliefAfter);
  const tastes = genres.map(({ many }) => many);
  return (
    <PageFigure
      id="belief"
      title="The belief about a viewer’s taste"
      draw={(frame) => <Belief frame={frame} tastes={tastes} beliefs={beliefs} />}
      data={() => ({
        columns: tastes.flatMap((taste) => [`Rated ${taste}`, `μ of ${taste}`, `σ of ${taste}`]),
        rows: beliefs.map((belief, step) =>
          genres.flatMap(({ vector }, k) => [counts[step][k], ...Object.values(project(belief, vector))]),
        ),
      })}
    />
  );
}

function UnseenFilms({ scene }: StageProps) {
  return <BellsFigure bells={unseenFilms(scene)} />;
}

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
  figures: [BeliefFigure, UnseenFilms],
  steps: [
    {
      text: 'A recommender has to estimate μ and σ. Say a viewer has two tastes: for thrillers and for musicals. Before any rating, we guess 3 stars for each, give or take 1. That is the grey ring. This viewer has rated three thrillers, so the guess has moved. It is the average of the n ratings and our first guess. Add more ratings.',
      controls: rated.map(({ Input }) => Input),
      formula: (_, scene) =>
        unseenFilms(scene).map(({ name, mu }, k) => {
          const count = scene.ratings[k];
          const sum = genres[k].stars.slice(0, count).reduce((total, star) => total + star, 0);
          return tex`\text{${name}: } \mu = \dfrac{3 + \text{sum}}{1 + n} = \dfrac{3 + ${live(sum, 0)}}{1 + ${live(count, 0)}} = ${live(mu)}`;
        }),
    },
    {
      text: 'Each rating shrinks our doubt, but only about its own genre. The belief after the ratings is the *posterior*, and its width is a new film’s σ. So risk here is doubt about the viewer. A film is risky when they have rated little like it.',
      formula: (_, scene) =>
        unseenFilms(scene).map(
          ({ name, sigma }, k) =>
            tex`\text{${name}: } \sigma^2 = \dfrac{1}{1 + n} = \dfrac{1}{1 + ${live(scene.ratings[k], 0)}} = ${live(sigma)}^2`,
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
    done: (_, scene) => unseenFilms(scene)[0].sigma < 0.2501,
    because:
      'To halve σ you need four times the evidence, and the first guess counts as one rating. The first few ratings teach the most. That is why personalizing is riskiest for new viewers.',
  },
};
