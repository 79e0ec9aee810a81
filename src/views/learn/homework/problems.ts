import { format } from 'd3';
import { alphaOf, requiredReturn } from '../../../core/market/capm';
import {
  covarianceOf,
  momentsOf,
  quadraticUtility,
  risk,
  type ItemMoments,
} from '../../../core/portfolio/moments';
import { weightsAt } from '../../../core/portfolio/path';
import { riskyShare, sharpeRatio } from '../../../core/portfolio/sharpe';
import { solvePath } from '../../../core/portfolio/solve';
import type { Track } from '../lessons';

export interface Part {
  asks: string;
  /** As a fraction, even if it is asked for in percent. */
  answer: number;
  percent: boolean;
  /** The steps, up to the last equals sign. */
  working: string;
}

export interface Problem {
  text: string;
  parts: Part[];
}

/** One of the values from `low` to `high` that are a `step` apart. */
export type Draw = (low: number, high: number, step: number) => number;

interface Topic {
  title: string;
  /** The id of the lesson that teaches it. */
  lesson: string;
  /** The track that it is set in by default, if only one. */
  track?: Track;
  pose: (draw: Draw) => Problem;
}

const plain = format('.6~f');
const num = (value: number) => (value < 0 ? `(${plain(value)})` : plain(value));
const pc = (share: number) => `${plain(100 * share)} %`;
const inPercent = (asks: string, answer: number, working: string): Part => ({
  asks,
  answer,
  working,
  percent: true,
});
const asNumber = (asks: string, answer: number, working: string): Part => ({
  asks,
  answer,
  working,
  percent: false,
});

/** A is the safer, and the correlation is low enough for the safest mix to hold both. */
function twoAssets(draw: Draw) {
  const mu = [draw(0.03, 0.06, 0.005), draw(0.08, 0.13, 0.005)];
  const [a, b] = [draw(0.1, 0.16, 0.01), draw(0.19, 0.3, 0.01)];
  const rho = draw(-0.5, 0.3, 0.05);
  const moments: ItemMoments = {
    mu,
    covariance: covarianceOf(
      [a, b],
      [
        [1, rho],
        [rho, 1],
      ],
    ),
  };
  const shared = moments.covariance[0][1];
  return {
    moments,
    text: `Asset A has μ = ${pc(mu[0])} and σ = ${pc(a)}. Asset B has μ = ${pc(mu[1])} and σ = ${pc(b)}. Their correlation is ${plain(rho)}.`,
    covariance: `Cov = ${num(rho)} · ${num(a)} · ${num(b)} = ${plain(shared)}.`,
    /** The variance of B − A. */
    spread: `${num(a)}² + ${num(b)}² − 2 · ${num(shared)}`,
    safest: `${num(a)}² − ${num(shared)}`,
    rewardAt: (w: number) => `${num(1 - w)} · ${num(mu[0])} + ${num(w)} · ${num(mu[1])}`,
    riskAt: (w: number) =>
      `√(${num(1 - w)}² · ${num(a)}² + ${num(w)}² · ${num(b)}² + 2 · ${num(1 - w)} · ${num(w)} · ${num(shared)})`,
  };
}

/**
 * A homework link names its topics by these ids and draws its numbers from these ranges, in this order. To change a
 * problem, give it a new id, so that homework which has been set keeps its numbers.
 */
export const topics = {
  mix: {
    title: 'Mixing two assets',
    lesson: 'mixing',
    pose(draw) {
      const two = twoAssets(draw);
      const w = draw(0.2, 0.8, 0.05);
      const mix = momentsOf(two.moments, [1 - w, w]);
      return {
        text: `${two.text} You put ${pc(w)} of your money in B, and the rest in A.`,
        parts: [
          inPercent('The reward of your mix', mix.mean, `μ = ${two.rewardAt(w)}`),
          inPercent('Its risk', risk(mix), `${two.covariance} σ = ${two.riskAt(w)}`),
        ],
      };
    },
  },
  safest: {
    title: 'The minimum-variance mix',
    lesson: 'frontier',
    pose(draw) {
      const two = twoAssets(draw);
      const weights = weightsAt(solvePath(two.moments, false)!, Infinity);
      return {
        text: `${two.text} Find the mix of the two that has the least risk.`,
        parts: [
          inPercent(
            'The weight of B',
            weights[1],
            `${two.covariance} The variance is least at w = (Var A − Cov) / (Var A + Var B − 2 Cov) = (${two.safest}) / (${two.spread})`,
          ),
          inPercent(
            'The risk of that mix',
            risk(momentsOf(two.moments, weights)),
            `σ = ${two.riskAt(weights[1])}`,
          ),
        ],
      };
    },
  },
  utility: {
    title: 'The best mix for a risk aversion',
    lesson: 'tangency',
    pose(draw) {
      const two = twoAssets(draw);
      const b = draw(2.5, 6, 0.5);
      const { mu } = two.moments;
      const weights = weightsAt(solvePath(two.moments, false)!, b);
      const best = momentsOf(two.moments, weights);
      return {
        text: `${two.text} Your utility is μ − bσ², with returns as fractions and b = ${b} (a textbook’s A = ${2 * b}). Find your best mix of the two.`,
        parts: [
          inPercent(
            'The weight of B',
            weights[1],
            `${two.covariance} Utility peaks at w = ((μ of B − μ of A) / 2b + Var A − Cov) / (Var A + Var B − 2 Cov) = (${num(mu[1] - mu[0])} / ${2 * b} + ${two.safest}) / (${two.spread})`,
          ),
          inPercent('The reward of that mix', best.mean, `μ = ${two.rewardAt(weights[1])}`),
        ],
      };
    },
  },
  posterior: {
    title: 'A belief after some ratings',
    lesson: 'belief',
    track: 'recommending',
    pose(draw) {
      const [prior, count] = [draw(2.5, 3.5, 0.1), draw(3, 12, 1)];
      const total = draw(2 * count, 5 * count, 1);
      return {
        text: `Before any rating, you guess that a viewer’s taste for thrillers is ${plain(prior)} stars, with σ = 1. Each rating shows that taste with an error of σ = 1. The viewer rates ${count} thrillers, with ${total} stars in all.`,
        parts: [
          asNumber(
            'The posterior μ',
            (prior + total) / (1 + count),
            `The guess counts as one rating. μ = (${plain(prior)} + ${total}) / (1 + ${count})`,
          ),
          asNumber('The posterior σ', 1 / Math.sqrt(1 + count), `σ = 1 / √(1 + ${count})`),
        ],
      };
    },
  },
  switching: {
    title: 'When to serve the popular list',
    lesson: 'switching',
    track: 'recommending',
    pose(draw) {
      const [own, ownRisk] = [draw(4.1, 4.6, 0.05), draw(0.7, 1, 0.05)];
      const [popular, popularRisk] = [draw(3.4, 3.9, 0.05), draw(0.3, 0.55, 0.05)];
      const b = draw(0.5, 2, 0.25);
      return {
        text: `A personalized list has μ = ${plain(own)} stars and σ = ${plain(ownRisk)}. The popular list has μ = ${plain(popular)} and σ = ${plain(popularRisk)}. Take both as fixed, and score each by μ − bσ².`,
        parts: [
          asNumber(
            `The personalized list’s score at b = ${b}`,
            quadraticUtility({ mean: own, variance: ownRisk ** 2 }, b),
            `${plain(own)} − ${b} · ${plain(ownRisk)}²`,
          ),
          asNumber(
            'The b above which the popular list wins',
            (own - popular) / (ownRisk ** 2 - popularRisk ** 2),
            `The scores are equal at b = (${plain(own)} − ${plain(popular)}) / (${plain(ownRisk)}² − ${plain(popularRisk)}²)`,
          ),
        ],
      };
    },
  },
  diversification: {
    title: 'Diversification',
    lesson: 'diversification',
    pose(draw) {
      const [sigma, rho, count] = [draw(0.25, 0.5, 0.01), draw(0.1, 0.5, 0.05), draw(4, 25, 1)];
      return {
        text: `Every stock has σ = ${pc(sigma)}, and every two have a correlation of ${plain(rho)}. You split your money equally over ${count} of them.`,
        parts: [
          inPercent(
            'The risk of your mix',
            sigma * Math.sqrt(rho + (1 - rho) / count),
            `σ = ${num(sigma)} · √(${num(rho)} + ${num(1 - rho)} / ${count})`,
          ),
          inPercent(
            'The risk that no number of stocks removes',
            sigma * Math.sqrt(rho),
            `As n grows, σ falls to ${num(sigma)} · √${num(rho)}`,
          ),
        ],
      };
    },
  },
  cash: {
    title: 'Cash and the Sharpe ratio',
    lesson: 'capital-market-line',
    track: 'finance',
    pose(draw) {
      const [mean, sigma, rate, b] = [
        draw(0.07, 0.12, 0.005),
        draw(0.14, 0.24, 0.01),
        draw(0.01, 0.04, 0.005),
        draw(1.5, 4, 0.5),
      ];
      const fund = { mean, variance: sigma ** 2 };
      const premium = `(${num(mean)} − ${num(rate)})`;
      return {
        text: `A fund has μ = ${pc(mean)} and σ = ${pc(sigma)}. You can lend and borrow at ${pc(rate)}. Your utility is μ − bσ², with returns as fractions and b = ${b} (a textbook’s A = ${2 * b}).`,
        parts: [
          asNumber(
            'The fund’s Sharpe ratio',
            sharpeRatio(fund, rate),
            `(μ − r) / σ = ${premium} / ${num(sigma)}`,
          ),
          inPercent(
            'The share of your money to put in it',
            riskyShare(fund, rate, b),
            `y = (μ − r) / Aσ² = ${premium} / (${2 * b} · ${num(sigma)}²)`,
          ),
        ],
      };
    },
  },
  beta: {
    title: 'Beta and own risk',
    lesson: 'beta',
    track: 'finance',
    pose(draw) {
      const [sigma, market, rho] = [draw(0.22, 0.48, 0.01), draw(0.12, 0.2, 0.01), draw(0.3, 0.8, 0.05)];
      const beta = (rho * sigma) / market;
      return {
        text: `A stock has σ = ${pc(sigma)}, and the market has σ = ${pc(market)}. Their correlation is ${plain(rho)}.`,
        parts: [
          asNumber(
            'The stock’s beta',
            beta,
            `β = Cov / Var of the market = ${num(rho)} · ${num(sigma)} / ${num(market)}`,
          ),
          inPercent(
            'Its own risk',
            sigma * Math.sqrt(1 - rho ** 2),
            `What the market leaves is √(${num(sigma)}² − ${num(beta)}² · ${num(market)}²)`,
          ),
        ],
      };
    },
  },
  alpha: {
    title: 'The CAPM and alpha',
    lesson: 'alpha',
    track: 'finance',
    pose(draw) {
      const [mu, beta, market, rate] = [
        draw(0.05, 0.14, 0.005),
        draw(0.45, 1.75, 0.1),
        draw(0.07, 0.11, 0.005),
        draw(0.01, 0.04, 0.005),
      ];
      const required = requiredReturn(beta, market, rate);
      return {
        text: `A fund has μ = ${pc(mu)} and β = ${plain(beta)}. The market has μ = ${pc(market)}, and cash earns ${pc(rate)}.`,
        parts: [
          inPercent(
            'The reward that the CAPM asks of it',
            required,
            `r + β(μ of the market − r) = ${num(rate)} + ${num(beta)} · (${num(market)} − ${num(rate)})`,
          ),
          inPercent('Its alpha', alphaOf({ mu, beta }, market, rate), `α = ${num(mu)} − ${num(required)}`),
        ],
      };
    },
  },
  error: {
    title: 'The error of an estimate',
    lesson: 'estimation-error',
    pose(draw) {
      const [sigma, years, wanted] = [draw(0.15, 0.4, 0.01), draw(3, 15, 1), draw(0.01, 0.03, 0.005)];
      return {
        text: `A stock has σ = ${pc(sigma)}, and its years are independent. You estimate its μ by its mean return over ${years} years.`,
        parts: [
          inPercent(
            'The standard error of your estimate',
            sigma / Math.sqrt(years),
            `σ / √years = ${num(sigma)} / √${years}`,
          ),
          asNumber(
            `The years needed for an error of ${pc(wanted)}, as a decimal`,
            (sigma / wanted) ** 2,
            `(σ / error)² = (${num(sigma)} / ${num(wanted)})²`,
          ),
        ],
      };
    },
  },
} satisfies Record<string, Topic>;

export type TopicId = keyof typeof topics;
export const topicIds = Object.keys(topics) as TopicId[];

export const topicsOf = (track: Track): TopicId[] =>
  topicIds.filter((id) => ((topics[id] as Topic).track ?? track) === track);
