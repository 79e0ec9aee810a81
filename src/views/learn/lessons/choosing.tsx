import { quadraticUtility, risk } from '../../../core/portfolio/moments';
import { rankingAt } from '../../../core/portfolio/path';
import { branchesOf, landmarksOf, type Landmark, type Showing } from '../../../figures/learn/landmarks';
import { Aversion, Pin, Short } from '../controls';
import { figureFive, threeFilms } from '../examples';
import { WeightsPlate } from '../plates/WeightsPlate';
import { withItem } from '../scene';
import { live, Plane, type Lesson, type StageProps } from './lesson';
import { riskOf } from './mixing';

const tex = String.raw;

export const weightLines = ({ frontiers }: Showing, landmark: Landmark | undefined): string[] =>
  landmark?.weights.map((weight, k) => tex`w_\text{${frontiers.names[k]}} = ${live(weight)}`) ?? [];

function rankingOf(showing: Showing): number[] {
  const path = branchesOf(showing)?.upper;
  return path ? rankingAt(path, showing.b) : [];
}

function WeightsAlongB({ showing }: StageProps) {
  const path = branchesOf(showing)?.upper;
  return path && <WeightsPlate path={path} names={showing.frontiers.names} b={showing.b} />;
}

export const frontier: Lesson = {
  id: 'frontier',
  title: 'The efficient frontier',
  tab: 'Frontier',
  source: 'Markowitz 1952; Zhang et al. 2013, Eq. 7–11 and Figure 2(b)',
  scene: threeFilms,
  figures: [Plane],
  steps: [
    {
      text: 'Throw away every mix that another one dominates. What is left is the upper left edge of the cloud: the *efficient frontier*. Along it, more reward always costs more risk. It starts at the safest mix of all, the *minimum-variance* portfolio. The dashed edge below that is dominated. Drag a film and watch it all bend.',
      layers: ['cloud', 'frontier', 'minimum'],
      formula(showing) {
        const { minimum } = landmarksOf(showing);
        return minimum
          ? [tex`\text{Safest mix: } \sigma = ${live(risk(minimum))}`, ...weightLines(showing, minimum)]
          : [];
      },
    },
    {
      text: 'So far no weight was below 0. A negative weight is a *short position*: a bet against one item, which lets the others have more than 1 between them. Allow it, and the frontier runs on past the best film, where the old one, in grey, stops. In a list, a negative weight just means a low place.',
      controls: [Short],
    },
  ],
  question: {
    text: 'Suppose the Western becomes the riskiest film, with σ = 1. The Thriller then dominates it. How much of it does the safest mix hold?',
    options: ['None', 'A little', 'More than before'],
    answer: 1,
    controls: [riskOf(2, 1)],
    task: 'Raise the Western’s risk to 1, and read its weight.',
    solution: withItem(threeFilms, 2, { sigma: 1 }),
    done: (_, { items }) => items[2].sigma >= 1,
    because:
      'It keeps about a tenth. Its surprises tend to offset the Comedy’s, so a little of it lowers the risk of the whole. Judge an item by what it does for the mix.',
  },
};

export const tangency: Lesson = {
  id: 'tangency',
  title: 'Risk aversion and tangency',
  tab: 'Tangency',
  source: 'Zhang et al. 2013, Eq. 17–19 and Figure 4',
  scene: { ...threeFilms, b: 0.8 },
  figures: [Plane],
  steps: [
    {
      text: 'Which point of the frontier is best? That depends on how much you mind risk. Score each mix by its *utility*: its reward, minus b times its variance. The number b is your *risk aversion*. The ring marks the mix with the top score. Move b.',
      layers: ['frontier', 'minimum', 'optimum'],
      controls: [Aversion],
      formula(showing, { b }) {
        const { optimum } = landmarksOf(showing);
        return optimum
          ? [
              tex`U = \mu - b\sigma^2 = ${live(optimum.mean)} - ${live(b)} \cdot ${live(optimum.variance, 4)} = ${live(quadraticUtility(optimum, b))}`,
            ]
          : [];
      },
    },
    {
      text: 'Points of equal utility form a *contour*, as on a map. Contours further up and left score more. The best that you can reach is the one in long dashes. It just touches the frontier. That touch is the *tangency*. Pin the contour at b = 2, then compare it with b = 10.',
      controls: [Aversion, Pin],
    },
  ],
  question: {
    text: 'You grow more and more cautious. Where does the optimum end up?',
    options: ['At the Comedy, the safest film', 'At the minimum-variance mix', 'At zero risk'],
    answer: 1,
    task: 'Push b to the cautious end.',
    solution: { b: 50, pinned: 0.8 },
    done: (_, { b }) => b >= 30,
    because:
      'The contours turn almost upright, so only risk counts. They touch the frontier at its leftmost point, which is safer than any one film.',
  },
};

export const rankings: Lesson = {
  id: 'rankings',
  title: 'From weights to rankings',
  tab: 'Rankings',
  source: 'Zhang et al. 2013, Figure 5',
  scene: figureFive,
  figures: [Plane, WeightsAlongB],
  steps: [
    {
      text: 'A viewer gets a list, not weights. The top of a list gets the most attention, so put the film with the largest weight first, and so on down. Move b. Wherever two weights cross, two films trade places.',
      layers: ['frontier', 'optimum'],
      controls: [Aversion],
      formula(showing) {
        const weights = weightLines(showing, landmarksOf(showing).optimum);
        return [
          rankingOf(showing)
            .map((item) => weights[item])
            .join(tex`\quad > \quad `),
        ];
      },
    },
    {
      text: 'Number the films 1, 2 and 3. Each stretch of the frontier now stands for one *ranking*. A small b gives 3-2-1: highest reward first. A large b gives 1-2-3: lowest risk first. Three films have six orders, but only these four are ever best.',
      layers: ['frontier', 'optimum', 'rankings'],
    },
  ],
  question: {
    text: 'The Western never comes first. Suppose it became the safest film, with the same reward. Who would then get it first?',
    options: ['Bold viewers', 'Cautious viewers', 'Still nobody'],
    answer: 1,
    controls: [riskOf(1, 1.6), Aversion],
    task: 'Lower the Western’s risk to 0.7, then find a b that puts it first.',
    solution: { ...withItem(figureFive, 1, { sigma: 0.7 }), b: 5 },
    done: (showing) => rankingOf(showing)[0] === 1,
    because:
      'A large b favours low risk, and the Western now has the least. A small b still favours reward, so the boldest viewers get the Thriller first.',
  },
};
