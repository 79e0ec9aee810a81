import { branchesOf } from '../../../core/market/frontiers';
import type { NamedPortfolio } from '../../../core/market/portfolios';
import { quadraticUtility, risk } from '../../../core/portfolio/moments';
import { rankingAt } from '../../../core/portfolio/path';
import type { Showing } from '../../../figures/learn/showing';
import { Aversion, Pin, Short } from '../controls';
import { figureFive, threeItems } from '../examples';
import { PlaneFigure } from '../figures/PlaneFigure';
import { WeightsFigure } from '../figures/WeightsFigure';
import type { Item } from '../scene';
import { aversion, riskOf } from '../variables';
import { live, tex, wordsFor, type Lesson } from './lesson';

export const weightLines = (items: Item[], portfolio?: NamedPortfolio): string[] =>
  portfolio?.weights.map((weight, k) => tex`w_\text{${items[k].name}} = ${live(weight)}`) ?? [];

function rankingOf(showing: Showing): number[] {
  const path = branchesOf(showing)?.upper;
  return path ? rankingAt(path, showing.b) : [];
}

export function frontier(money: boolean): Lesson {
  const { say, amount } = wordsFor(money);
  const scene = threeItems(money);
  const most = say(1, 0.2);
  return {
    id: 'frontier',
    title: 'The efficient frontier',
    source: say('Markowitz 1952; Zhang et al. 2013, Eq. 7–11 and Figure 2(b)', 'Markowitz 1952'),
    scene,
    figures: [PlaneFigure],
    steps: [
      {
        text: `Throw away every mix that another one dominates. What is left is the upper left edge of the cloud: the *efficient frontier*. Along it, more reward always costs more risk. It starts at the safest mix of all, the *minimum-variance* portfolio. The dashed edge below that is dominated. Drag ${say('a film', 'an asset')} and watch it all bend.`,
        layers: ['cloud', 'frontier', 'minimum'],
        formula: ({ items, portfolios: { minimum } }) =>
          minimum && [
            tex`\text{Safest mix: } \sigma = ${amount(risk(minimum))}`,
            ...weightLines(items, minimum),
          ],
      },
      {
        text: say(
          'So far no weight was below 0. A negative weight is a *short position*: a bet against one item, which lets the others have more than 1 between them. Allow it, and the frontier runs on past the best film, where the old one, in grey, stops. In a list, a negative weight just means a low place.',
          'So far no weight was below 0. A negative weight is a *short position*: you borrow an asset, sell it, and put the money into the others. Allow it, and the frontier runs on past the asset with the highest reward, where the old one, in grey, stops.',
        ),
        controls: [Short],
      },
    ],
    question: {
      text: `Suppose ${say('the Western becomes the riskiest film, with σ = 1. The Thriller then dominates it.', 'Property becomes the riskiest asset, with σ = 20 %. Shares then dominate it.')} How much of it does the safest mix hold?`,
      options: ['None', 'A little', 'More than before'],
      answer: 1,
      task: `Raise ${say('the Western’s risk to 1', 'the risk of Property to 20 %')}, and read its weight.`,
      variables: [riskOf(scene, 2, most)],
      solution: [most],
      because: `At that risk it keeps about a tenth. Its surprises tend to offset ${say('the Comedy’s', 'those of Bonds')}, so a little of it lowers the risk of the whole. Judge an ${say('item', 'asset')} by what it does for the mix.`,
    },
  };
}

export function tangency(money: boolean): Lesson {
  const { say, amount } = wordsFor(money);
  return {
    id: 'tangency',
    title: say('Risk aversion and tangency', 'Risk aversion and utility'),
    source: say('Zhang et al. 2013, Eq. 17–19 and Figure 4', 'Markowitz 1952'),
    scene: { ...threeItems(money), b: say(0.8, 2) },
    figures: [PlaneFigure],
    steps: [
      {
        text: `Which point of the frontier is best? That depends on how much you mind risk. Score each mix by its *utility*: its reward, minus b times its variance. The number b is your *risk aversion*.${say('', ' Textbooks write it as A, which is 2b.')} The ring marks the mix with the top score. Move b.`,
        layers: ['frontier', 'minimum', 'optimum'],
        controls: [Aversion],
        formula: ({ b, portfolios: { optimum } }) =>
          optimum &&
          tex`U =  \mu - b\sigma^2 = ${amount(optimum.mean)} - ${live(b)} \cdot ${live(optimum.variance, 4)} = ${amount(quadraticUtility(optimum, b))}`,
      },
      {
        text: `Points of equal utility form ${say('a *contour*, as on a map', 'an *indifference curve*, like a contour on a map')}. Contours further up and left score more. The best that you can reach is the one in long dashes. It just touches the frontier${say('. That touch is the *tangency*', '')}. Pin the contour at b = 2, then compare it with b = 10.`,
        controls: [Aversion, Pin],
      },
    ],
    question: {
      text: 'You grow more and more cautious. Where does the optimum end up?',
      options: [
        say('At the Comedy, the safest film', 'At Bonds, the safest asset'),
        'At the minimum-variance mix',
        'At zero risk',
      ],
      answer: 1,
      task: 'Push b to the cautious end.',
      controls: [Pin],
      variables: [aversion],
      solution: [100],
      done: ({ b }) => b >= say(30, 60),
      because: `The contours turn almost upright, so only risk counts. They touch the frontier at its leftmost point, which is safer than any one ${say('film', 'asset')}.`,
    },
  };
}

export const rankings: Lesson = {
  id: 'rankings',
  title: 'From weights to rankings',
  source: 'Zhang et al. 2013, Figure 5',
  scene: figureFive,
  figures: [PlaneFigure, WeightsFigure],
  steps: [
    {
      text: 'A viewer gets a list, not weights. The top of a list gets the most attention, so put the film with the largest weight first, and so on down. Move b. Wherever two weights cross, two films trade places.',
      layers: ['frontier', 'optimum'],
      controls: [Aversion],
      formula(stage) {
        const weights = weightLines(stage.items, stage.portfolios.optimum);
        const ranked = rankingOf(stage).map((item) => weights[item]);
        return ranked.join(tex`\quad > \quad `);
      },
    },
    {
      text: 'Number the films 1, 2 and 3. Each stretch of the frontier now stands for one *ranking*. A small b gives 3-2-1: highest reward first. A large b gives 1-2-3: lowest risk first. Three films have six orders, but only these four are ever best.',
      layers: ['frontier', 'optimum', 'rankings'],
    },
  ],
  question: {
    text: 'The Western never comes first. Suppose it became the safest film, with σ = 0.7 and the same reward. Who would then get it first?',
    options: ['Bold viewers', 'Cautious viewers', 'Still nobody'],
    answer: 1,
    variables: [riskOf(figureFive, 1, 1.6), aversion],
    task: 'Lower the Western’s risk to 0.7, then move b to both ends.',
    solution: [0.7, 5],
    done: (stage) => stage.items[1].sigma <= 0.7 && stage.b >= 1 && rankingOf(stage)[0] === 1,
    because:
      'A large b favours low risk, and at σ = 0.7 the Western has the least. A small b still favours reward, so the boldest viewers get the Thriller first.',
  },
};
