import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { momentsOf, risk } from '../../../core/portfolio/moments';
import { dominates } from '../../../core/portfolio/switch';
import type { Showing } from '../../../figures/learn/landmarks';
import { itemMoments } from '../../../figures/plane/lists';
import { Slider, Weights, type ControlProps } from '../controls';
import { threeFilms, twoFilms } from '../examples';
import { BellsPlate } from '../plates/BellsPlate';
import { limits, withItem, withRho, type Item } from '../scene';
import { live, percent, Plane, type Lesson, type StageProps } from './lesson';

const tex = String.raw;

const flop = 3;
const flopChance = ({ mu, sigma }: Item) => normalCdf(flop, mu, sigma);
const mixOf = ({ frontiers, weights }: Showing) => momentsOf(frontiers, weights);

/** A slider for the risk of one item. */
export const riskOf = (k: number, most: number) =>
  function Risk({ scene, edit }: ControlProps) {
    const { name, sigma } = scene.items[k];
    const onChange = (value: number) => edit(withItem(scene, k, { sigma: value }));
    return <Slider label={`Risk σ of ${name}`} value={sigma} range={[0.1, most]} onChange={onChange} />;
  };

function Correlation({ scene, edit }: ControlProps) {
  const onChange = (value: number) => edit(withRho(scene, 1, 0, value));
  return <Slider label="Correlation ρ" value={scene.rho[1][0]} range={limits.rho} onChange={onChange} />;
}

function FilmBells({ scene }: StageProps) {
  return <BellsPlate bells={scene.items} flop={flop} />;
}

function MixBells({ scene, showing }: StageProps) {
  const mix = mixOf(showing);
  return <BellsPlate bells={[...scene.items, { name: 'Your mix', mu: mix.mean, sigma: risk(mix) }]} />;
}

export const rewardAndRisk: Lesson = {
  id: 'reward-and-risk',
  title: 'Reward and risk',
  tab: 'Risk',
  source: 'Zhang et al. 2013, Figure 2(a)',
  scene: twoFilms,
  figures: [Plane, FilmBells],
  steps: [
    {
      text: 'You are about to recommend a film. You do not know how the viewer will rate it, so treat the rating as a random number. Its mean is the film’s *reward* μ. The square root of its variance is the film’s *risk* σ. Each bell curve shows how likely each rating is.',
      formula: (_, { items }) =>
        items.map(({ name, mu, sigma }) => tex`\text{${name}: } \mu = ${live(mu)},\ \sigma = ${live(sigma)}`),
    },
    {
      text: 'Those two numbers make each film a point. Drag one. Move it up, and its bell curve slides to higher ratings. Move it right, and the bell widens. Call a rating under 3 a *flop*: the shaded tail is its chance.',
      formula: (_, { items }) =>
        items.map((item) => tex`\text{${item.name}: } P(\text{flop}) = ${percent(flopChance(item))}`),
    },
  ],
  question: {
    text: 'The Thriller has the higher reward. If only its risk grows, can it become more likely to flop than the Comedy?',
    options: ['No, its reward protects it', 'Yes, with enough risk'],
    answer: 1,
    controls: [riskOf(1, 1.05)],
    task: 'Raise the Thriller’s risk, and watch the two chances.',
    solution: withItem(twoFilms, 1, { sigma: 1.05 }),
    done: (_, { items }) => flopChance(items[1]) > flopChance(items[0]),
    because:
      'Past σ = 0.96 the film that is better on average flops more often. Reward alone cannot tell you what to recommend.',
  },
};

export const mixing: Lesson = {
  id: 'mixing',
  title: 'Mixing two items',
  tab: 'Mixing',
  source: 'Zhang et al. 2013, Eq. 1–4',
  scene: twoFilms,
  figures: [Plane, MixBells],
  steps: [
    {
      text: 'Now recommend both films. Give each a *weight* w: its share of the viewer’s attention. The weights add up to 1. Such a mix is a *portfolio*, and its rating is the weighted average of the two. So is its reward. Move the weight.',
      layers: ['cloud', 'mix'],
      controls: [Weights],
      formula: (showing, { items: [one, two], weights: [v, w] }) => [
        tex`\mu = w_1\mu_1 + w_2\mu_2 = ${live(v)} \cdot ${live(one.mu)} + ${live(w)} \cdot ${live(two.mu)} = ${live(mixOf(showing).mean)}`,
      ],
    },
    {
      text: 'Risk is different. It depends on the *correlation* ρ. At ρ = 1 the two ratings surprise you in the same direction every time. At 0 they are unrelated. At −1, when one is high the other is low. Lower ρ: the surprises start to cancel, and the curve of mixes bends left.',
      controls: [Weights, Correlation],
      formula(showing, { items: [one, two], weights: [v, w], rho }) {
        const [p, q] = [v * one.sigma, w * two.sigma];
        return [
          tex`\sigma^2 = (w_1\sigma_1)^2 + (w_2\sigma_2)^2 + 2\rho\,(w_1\sigma_1)(w_2\sigma_2)`,
          tex`= ${live(p)}^2 + ${live(q)}^2 + 2 \cdot (${live(rho[1][0])}) \cdot ${live(p)} \cdot ${live(q)} = ${live(risk(mixOf(showing)))}^2`,
        ];
      },
    },
  ],
  question: {
    text: 'The films have risks 0.4 and 0.8. With ρ = −1, how low can the risk of a mix go?',
    options: ['To 0.4, like the safer film', 'To about 0.2', 'To zero'],
    answer: 2,
    task: 'Set ρ to −1, then look for the safest weight.',
    solution: { rho: [[], [-1]], weights: [2 / 3, 1 / 3] },
    done: (showing) => risk(mixOf(showing)) < 0.03,
    because:
      'With two parts Comedy to one part Thriller, the surprises cancel exactly. Two risky films make a sure thing. Real correlations are never −1, but any ρ below 1 cancels some risk.',
  },
};

export const dominance: Lesson = {
  id: 'dominance',
  title: 'Dominance',
  tab: 'Dominance',
  source: 'Zhang et al. 2013, Eq. 5–6 and Figure 2(b)',
  scene: { ...threeFilms, weights: [0.1, 0.9, 0] },
  figures: [Plane],
  steps: [
    {
      text: 'Add a third film. Now the mixes fill a region: each grey dot is one choice of weights. Drag your mix around it, or set the weights.',
      layers: ['cloud', 'mix'],
      controls: [Weights],
      formula: (showing) => [
        tex`\text{Your mix: } \mu = ${live(mixOf(showing).mean)},\ \sigma = ${live(risk(mixOf(showing)))}`,
      ],
    },
    {
      text: 'One portfolio *dominates* another if it has more reward and less risk. Then there is nothing to weigh up: it is simply better. Your mix dominates all that lies in the shaded corner, below it and to its right.',
      layers: ['cloud', 'mix', 'dominance'],
      formula(showing, { items: [, , { mu, sigma }] }) {
        const mix = mixOf(showing);
        const versus = (own: number, other: number) =>
          `${live(own)} ${Math.abs(own - other) < 1e-9 ? '=' : own > other ? '>' : '<'} ${live(other)}`;
        return [
          tex`\text{Your mix against the Western}`,
          tex`\mu\text{: } ${versus(mix.mean, mu)}`,
          tex`\sigma\text{: } ${versus(risk(mix), sigma)}`,
        ];
      },
    },
  ],
  question: {
    text: 'No film dominates the Western. The Comedy has less reward, and the Thriller has more risk. Can a mix of those two dominate it?',
    options: ['Yes', 'No, a mix is no better than its parts'],
    answer: 0,
    task: 'Move weight from the Thriller to the Comedy, until the Western lies in the shade.',
    solution: { weights: [0.5, 0.5, 0] },
    done: (showing) => dominates(mixOf(showing), itemMoments(showing.frontiers)[2]),
    because:
      'Half of each gives reward 3.85 at risk 0.45, against the Western’s 3.70 at 0.65. Mixing averages the rewards, but does better than average the risks.',
  },
};
