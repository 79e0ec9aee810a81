import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { risk } from '../../../core/portfolio/moments';
import { dominates } from '../../../core/portfolio/switch';
import { bellsFigure } from '../../../figures/learn/bellsFigure';
import { itemMoments } from '../../../figures/plane/lists';
import { Weights } from '../controls';
import { threeItems, twoItems } from '../examples';
import { PlaneFigure } from '../figures/PlaneFigure';
import type { Item, LiveScene } from '../scene';
import { correlationFrom, riskOf, secondWeight } from '../variables';
import { drawn, live, percent, tex, wordsFor, type Lesson } from './lesson';

const mixOf = ({ portfolios }: LiveScene) => portfolios.mix!;

/** A film flops under 3 stars, and a fund under a return of 0. */
const flopOf = (money: boolean) => (money ? 0 : 3);

const ItemBells = drawn(({ items, money }) => bellsFigure(items, money, flopOf(money)));
const MixBells = drawn(({ items, money, portfolios: { mix } }) =>
  bellsFigure([...items, { name: mix!.name, mu: mix!.mean, sigma: risk(mix!) }], money),
);

export function rewardAndRisk(money: boolean): Lesson {
  const { say, amount } = wordsFor(money);
  const scene = twoItems(money);
  const flopChance = ({ mu, sigma }: Item) => normalCdf(flopOf(money), mu, sigma);
  const most = say(1.05, 0.21);
  return {
    id: 'reward-and-risk',
    title: 'Reward and risk',
    source: say('Zhang et al. 2013, Figure 2(a)', 'Markowitz 1952'),
    scene,
    figures: [PlaneFigure, ItemBells],
    steps: [
      {
        text: say(
          'You are about to recommend a film. You do not know how the viewer will rate it, so treat the rating as a random number. Its mean is the film’s *reward* μ. The square root of its variance is the film’s *risk* σ. Each bell curve shows how likely each rating is.',
          'You are about to invest for a year. An asset’s *return* is the percent that it gains. You do not know it yet, so treat it as a random number. Its mean, the expected return, is the asset’s *reward* μ. Its standard deviation is the asset’s *risk* σ. Each bell curve shows how likely each return is.',
        ),
        formula: ({ items }) =>
          items.map(
            ({ name, mu, sigma }) => tex`\text{${name}: } \mu = ${amount(mu)},\ \sigma = ${amount(sigma)}`,
          ),
      },
      {
        text: say(
          'Those two numbers make each film a point. Drag one. Move it up, and its bell curve slides to higher ratings. Move it right, and the bell widens. Call a rating under 3 a *flop*: the shaded tail is its chance.',
          'Those two numbers make each asset a point. Drag one. Move it up, and its bell curve slides to higher returns. Move it right, and the bell widens. A return under 0 is a *loss*: the shaded tail is its chance.',
        ),
        formula: ({ items }) =>
          items.map(
            (item) =>
              tex`\text{${item.name}: } P(\text{${say('flop', 'loss')}}) = ${percent(flopChance(item))}`,
          ),
      },
    ],
    question: {
      text: say(
        'The Thriller has the higher reward. If only its risk grows, can it become more likely to flop than the Comedy?',
        'Shares have the higher reward. If only their risk grows, can they become more likely to lose money than Bonds?',
      ),
      options: [say('No, its reward protects it', 'No, their reward protects them'), 'Yes, with enough risk'],
      answer: 1,
      task: `Raise ${say('the Thriller’s risk', 'the risk of Shares')}, and watch the two chances.`,
      variables: [riskOf(scene, 1, most)],
      solution: [most],
      done: ({ items }) => flopChance(items[1]) > flopChance(items[0]) + 1e-9,
      because: say(
        'Past σ = 0.96 the film that is better on average flops more often. Reward alone cannot tell you what to recommend.',
        'Past σ = 20 % the asset that earns more on average loses money more often. Reward alone cannot tell you what to buy.',
      ),
    },
  };
}

export function mixing(money: boolean): Lesson {
  const { say, amount } = wordsFor(money);
  const scene = twoItems(money);
  const [weight, correlation] = [secondWeight(scene), correlationFrom(-1)];
  const squared = (value: number) => (money ? `(${percent(value)})^2` : `${live(value)}^2`);
  return {
    id: 'mixing',
    title: say('Mixing two items', 'Mixing two assets'),
    source: say('Zhang et al. 2013, Eq. 1–4', 'Markowitz 1952'),
    scene,
    figures: [PlaneFigure, MixBells],
    steps: [
      {
        text: say(
          'Now recommend both films. Give each a *weight* w: its share of the viewer’s attention. The weights add up to 1. Such a mix is a *portfolio*, and its rating is the weighted average of the two. So is its reward. Move the weight.',
          'Now buy both assets. Give each a *weight* w: its share of your money. The weights add up to 1. Such a mix is a *portfolio*, and its return is the weighted average of the two. So is its reward. Move the weight.',
        ),
        layers: ['cloud', 'mix'],
        controls: [weight.Input],
        formula: ({ items: [one, two], weights: [v, w], portfolios: { mix } }) =>
          tex`\mu = w_1\mu_1 + w_2\mu_2 = ${live(v)} \cdot ${amount(one.mu)} + ${live(w)} \cdot ${amount(two.mu)} = ${amount(mix!.mean)}`,
      },
      {
        text: `Risk is different. It depends on the *correlation* ρ. At ρ = 1 the two ${say('ratings', 'returns')} surprise you in the same direction every time. At 0 they are unrelated. At −1, when one is high the other is low. Lower ρ: the surprises start to cancel, and the curve of mixes bends left.`,
        controls: [weight.Input, correlation.Input],
        formula({ items: [one, two], weights: [v, w], rho, portfolios: { mix } }) {
          const [p, q] = [v * one.sigma, w * two.sigma];
          return [
            tex`\sigma^2 = (w_1\sigma_1)^2 + (w_2\sigma_2)^2 + 2\rho\,(w_1\sigma_1)(w_2\sigma_2)`,
            tex`= ${squared(p)} + ${squared(q)} + 2 \cdot (${live(rho[1][0])}) \cdot ${amount(p)} \cdot ${amount(q)} = ${squared(risk(mix!))}`,
          ];
        },
      },
    ],
    question: {
      text: `The ${say('films have risks 0.4 and 0.8', 'assets have risks of 8 % and 16 %')}. With ρ = −1, how low can the risk of a mix go?`,
      options: [
        say('To 0.4, like the safer film', 'To 8 %, like the safer asset'),
        say('To about 0.2', 'To about 4 %'),
        'To zero',
      ],
      answer: 2,
      task: 'Set ρ to −1, then look for the safest weight.',
      variables: [weight, correlation],
      solution: [1 / 3, -1],
      done: (stage) => stage.rho[1][0] === -1 && risk(mixOf(stage)) < say(0.03, 0.006),
      because: `At ρ = −1, with two parts ${say('Comedy to one part Thriller', 'Bonds to one part Shares')}, the surprises cancel exactly. Two risky ${say('films', 'assets')} make a sure thing. Real correlations are never −1, but any ρ below 1 cancels some risk.`,
    },
  };
}

export function dominance(money: boolean): Lesson {
  const { say, amount } = wordsFor(money);
  const scene = { ...threeItems(money), weights: [0.1, 0.9, 0] };
  return {
    id: 'dominance',
    title: 'Dominance',
    source: say('Zhang et al. 2013, Eq. 5–6 and Figure 2(b)', 'Markowitz 1952'),
    scene,
    figures: [PlaneFigure],
    steps: [
      {
        text: `Add a third ${say('film', 'asset')}. Now the mixes fill a region: each grey dot is one choice of weights. Drag your mix around it, or set the weights.`,
        layers: ['cloud', 'mix'],
        controls: [Weights],
        formula: (showing) =>
          tex`\text{Your mix: } \mu = ${amount(mixOf(showing).mean)},\ \sigma = ${amount(risk(mixOf(showing)))}`,
      },
      {
        text: 'One portfolio *dominates* another if it has more reward and less risk. Then there is nothing to weigh up: it is simply better. Your mix dominates all that lies in the shaded corner, below it and to its right.',
        layers: ['cloud', 'mix', 'dominance'],
        formula(stage) {
          const [mix, { mu, sigma }] = [mixOf(stage), stage.items[2]];
          const versus = (own: number, other: number) =>
            `${amount(own)} ${Math.abs(own - other) < 1e-9 ? '=' : own > other ? '>' : '<'} ${amount(other)}`;
          return [
            tex`\text{Your mix against ${say('the Western', 'Property')}}`,
            tex`\mu\text{: } ${versus(mix.mean, mu)}`,
            tex`\sigma\text{: } ${versus(risk(mix), sigma)}`,
          ];
        },
      },
    ],
    question: {
      text: `${say('No film dominates the Western. The Comedy has less reward, and the Thriller has more risk.', 'No asset dominates Property. Bonds have less reward, and Shares have more risk.')} Can a mix of those two dominate it?`,
      options: ['Yes', 'No, a mix is no better than its parts'],
      answer: 0,
      task: `Move weight from ${say('the Thriller to the Comedy, until the Western', 'Shares to Bonds, until Property')} lies in the shade.`,
      variables: [secondWeight(scene)],
      solution: [0.5],
      done: (showing) => dominates(mixOf(showing), itemMoments(showing.frontiers)[2]),
      because: `Half of each gives ${say('reward 3.85 at risk 0.45, against the Western’s 3.70 at 0.65', 'a reward of 7.0 % at a risk of 8.9 %, against Property’s 6.0 % at 13.0 %')}. Mixing averages the rewards, but does better than average the risks.`,
    },
  };
}
