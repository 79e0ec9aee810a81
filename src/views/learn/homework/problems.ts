import { format } from 'd3';
import { alphaOf, requiredReturn } from '../../../core/market/capm';
import { correlationMatrix } from '../../../core/portfolio/correlation';
import { covarianceOf, momentsOf, quadraticUtility, risk } from '../../../core/portfolio/moments';
import { weightsAt } from '../../../core/portfolio/path';
import { riskyShare, sharpeRatio } from '../../../core/portfolio/sharpe';
import { solvePath } from '../../../core/portfolio/solve';
import type { Track } from '../lessons';

export interface Part {
  /** Names it within a sheet, as `mix-0`. */
  id: string;
  asks: string;
  /** As a fraction, even if it is asked for in percent. */
  answer: number;
  percent: boolean;
  /** The steps, up to the last equals sign. */
  working: string;
}

/** Adds a part to a problem, to be answered in percent or as a plain number. */
type Ask = Record<'percent' | 'number', (asks: string, answer: number, working: string) => void>;

/** One of the values from `low` to `high` that are a `step` apart. */
export type Draw = (low: number, high: number, step: number) => number;

interface Topic {
  title: string;
  /** The id of the lesson that teaches it. */
  lesson: string;
  /** The track that it is set in by default, if only one. */
  track?: Track;
  /** Asks its parts, and gives its text. */
  pose: (draw: Draw, ask: Ask) => string;
}

const plain = format('.6~f');
const num = (value: number) => (value < 0 ? `(${plain(value)})` : plain(value));
const pc = (share: number) => `${plain(100 * share)} %`;

/** A is the safer, and the correlation is low enough for the safest mix to hold both. */
function twoAssets(draw: Draw) {
  const mu = [draw(0.03, 0.06, 0.005), draw(0.08, 0.13, 0.005)];
  const [a, b] = [draw(0.1, 0.16, 0.01), draw(0.19, 0.3, 0.01)];
  const rho = draw(-0.5, 0.3, 0.05);
  const covariance = covarianceOf(
    [a, b],
    correlationMatrix(2, () => rho),
  );
  const [moments, shared] = [{ mu, covariance }, covariance[0][1]];
  return {
    moments,
    /** The weight of B in the best mix for a risk aversion, and that mix. */
    best(aversion: number) {
      const weights = weightsAt(solvePath(moments, false)!, aversion);
      return { w: weights[1], ...momentsOf(moments, weights) };
    },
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
    pose(draw, ask) {
      const two = twoAssets(draw);
      const w = draw(0.2, 0.8, 0.05);
      const mix = momentsOf(two.moments, [1 - w, w]);
      ask.percent('The reward of your mix', mix.mean, `μ = ${two.rewardAt(w)}`);
      ask.percent('Its risk', risk(mix), `${two.covariance} σ = ${two.riskAt(w)}`);
      return `${two.text} You put ${pc(w)} of your money in B, and the rest in A.`;
    },
  },
  safest: {
    title: 'The minimum-variance mix',
    lesson: 'frontier',
    pose(draw, ask) {
      const two = twoAssets(draw);
      const mix = two.best(Infinity);
      ask.percent(
        'The weight of B',
        mix.w,
        `${two.covariance} The variance is least at w = (Var A − Cov) / (Var A + Var B − 2 Cov) = (${two.safest}) / (${two.spread})`,
      );
      ask.percent('The risk of that mix', risk(mix), `σ = ${two.riskAt(mix.w)}`);
      return `${two.text} Find the mix of the two that has the least risk.`;
    },
  },
  utility: {
    title: 'The best mix for a risk aversion',
    lesson: 'tangency',
    pose(draw, ask) {
      const two = twoAssets(draw);
      const b = draw(2.5, 6, 0.5);
      const { mu } = two.moments;
      const best = two.best(b);
      ask.percent(
        'The weight of B',
        best.w,
        `${two.covariance} Utility peaks at w = ((μ of B − μ of A) / 2b + Var A − Cov) / (Var A + Var B − 2 Cov) = (${num(mu[1] - mu[0])} / ${2 * b} + ${two.safest}) / (${two.spread})`,
      );
      ask.percent('The reward of that mix', best.mean, `μ = ${two.rewardAt(best.w)}`);
      return `${two.text} Your utility is μ − bσ², with returns as fractions and b = ${b} (a textbook’s A = ${2 * b}). Find your best mix of the two.`;
    },
  },
  posterior: {
    title: 'A belief after some ratings',
    lesson: 'belief',
    track: 'recommending',
    pose(draw, ask) {
      const [prior, count] = [draw(2.5, 3.5, 0.1), draw(3, 12, 1)];
      const total = draw(2 * count, 5 * count, 1);
      ask.number(
        'The posterior μ',
        (prior + total) / (1 + count),
        `The guess counts as one rating. μ = (${plain(prior)} + ${total}) / (1 + ${count})`,
      );
      ask.number('The posterior σ', 1 / Math.sqrt(1 + count), `σ = 1 / √(1 + ${count})`);
      return `Before any rating, you guess that a viewer’s taste for thrillers is ${plain(prior)} stars, with σ = 1. Each rating shows that taste with an error of σ = 1. The viewer rates ${count} thrillers, with ${total} stars in all.`;
    },
  },
  switching: {
    title: 'When to serve the popular list',
    lesson: 'switching',
    track: 'recommending',
    pose(draw, ask) {
      const [own, ownRisk] = [draw(4.1, 4.6, 0.05), draw(0.7, 1, 0.05)];
      const [popular, popularRisk] = [draw(3.4, 3.9, 0.05), draw(0.3, 0.55, 0.05)];
      const b = draw(0.5, 2, 0.25);
      ask.number(
        `The personalized list’s score at b = ${b}`,
        quadraticUtility({ mean: own, variance: ownRisk ** 2 }, b),
        `${plain(own)} − ${b} · ${plain(ownRisk)}²`,
      );
      ask.number(
        'The b above which the popular list wins',
        (own - popular) / (ownRisk ** 2 - popularRisk ** 2),
        `The scores are equal at b = (${plain(own)} − ${plain(popular)}) / (${plain(ownRisk)}² − ${plain(popularRisk)}²)`,
      );
      return `A personalized list has μ = ${plain(own)} stars and σ = ${plain(ownRisk)}. The popular list has μ = ${plain(popular)} and σ = ${plain(popularRisk)}. Take both as fixed, and score each by μ − bσ².`;
    },
  },
  diversification: {
    title: 'Diversification',
    lesson: 'diversification',
    pose(draw, ask) {
      const [sigma, rho, count] = [draw(0.25, 0.5, 0.01), draw(0.1, 0.5, 0.05), draw(4, 25, 1)];
      ask.percent(
        'The risk of your mix',
        sigma * Math.sqrt(rho + (1 - rho) / count),
        `σ = ${num(sigma)} · √(${num(rho)} + ${num(1 - rho)} / ${count})`,
      );
      ask.percent(
        'The risk that no number of stocks removes',
        sigma * Math.sqrt(rho),
        `As n grows, σ falls to ${num(sigma)} · √${num(rho)}`,
      );
      return `Every stock has σ = ${pc(sigma)}, and every two have a correlation of ${plain(rho)}. You split your money equally over ${count} of them.`;
    },
  },
  cash: {
    title: 'Cash and the Sharpe ratio',
    lesson: 'capital-market-line',
    track: 'finance',
    pose(draw, ask) {
      const [mean, sigma] = [draw(0.07, 0.12, 0.005), draw(0.14, 0.24, 0.01)];
      const [rate, b] = [draw(0.01, 0.04, 0.005), draw(1.5, 4, 0.5)];
      const fund = { mean, variance: sigma ** 2 };
      const premium = `(${num(mean)} − ${num(rate)})`;
      ask.number(
        'The fund’s Sharpe ratio',
        sharpeRatio(fund, rate),
        `(μ − r) / σ = ${premium} / ${num(sigma)}`,
      );
      ask.percent(
        'The share of your money to put in it',
        riskyShare(fund, rate, b),
        `y = (μ − r) / Aσ² = ${premium} / (${2 * b} · ${num(sigma)}²)`,
      );
      return `A fund has μ = ${pc(mean)} and σ = ${pc(sigma)}. You can lend and borrow at ${pc(rate)}. Your utility is μ − bσ², with returns as fractions and b = ${b} (a textbook’s A = ${2 * b}).`;
    },
  },
  beta: {
    title: 'Beta and own risk',
    lesson: 'beta',
    track: 'finance',
    pose(draw, ask) {
      const [sigma, market, rho] = [draw(0.22, 0.48, 0.01), draw(0.12, 0.2, 0.01), draw(0.3, 0.8, 0.05)];
      const beta = (rho * sigma) / market;
      ask.number(
        'The stock’s beta',
        beta,
        `β = Cov / Var of the market = ${num(rho)} · ${num(sigma)} / ${num(market)}`,
      );
      ask.percent(
        'Its own risk',
        sigma * Math.sqrt(1 - rho ** 2),
        `What the market leaves is √(${num(sigma)}² − ${num(beta)}² · ${num(market)}²)`,
      );
      return `A stock has σ = ${pc(sigma)}, and the market has σ = ${pc(market)}. Their correlation is ${plain(rho)}.`;
    },
  },
  alpha: {
    title: 'The CAPM and alpha',
    lesson: 'alpha',
    track: 'finance',
    pose(draw, ask) {
      const [mu, beta] = [draw(0.05, 0.14, 0.005), draw(0.45, 1.75, 0.1)];
      const [market, rate] = [draw(0.07, 0.11, 0.005), draw(0.01, 0.04, 0.005)];
      const required = requiredReturn(beta, market, rate);
      ask.percent(
        'The reward that the CAPM asks of it',
        required,
        `r + β(μ of the market − r) = ${num(rate)} + ${num(beta)} · (${num(market)} − ${num(rate)})`,
      );
      ask.percent('Its alpha', alphaOf({ mu, beta }, market, rate), `α = ${num(mu)} − ${num(required)}`);
      return `A fund has μ = ${pc(mu)} and β = ${plain(beta)}. The market has μ = ${pc(market)}, and cash earns ${pc(rate)}.`;
    },
  },
  error: {
    title: 'The error of an estimate',
    lesson: 'estimation-error',
    pose(draw, ask) {
      const [sigma, years, wanted] = [draw(0.15, 0.4, 0.01), draw(3, 15, 1), draw(0.01, 0.03, 0.005)];
      ask.percent(
        'The standard error of your estimate',
        sigma / Math.sqrt(years),
        `σ / √years = ${num(sigma)} / √${years}`,
      );
      ask.number(
        `The years needed for an error of ${pc(wanted)}, as a decimal`,
        (sigma / wanted) ** 2,
        `(σ / error)² = (${num(sigma)} / ${num(wanted)})²`,
      );
      return `A stock has σ = ${pc(sigma)}, and its years are independent. You estimate its μ by its mean return over ${years} years.`;
    },
  },
} satisfies Record<string, Topic>;

export type TopicId = keyof typeof topics;
export const topicIds = Object.keys(topics) as TopicId[];

export const topicsOf = (track: Track): TopicId[] =>
  topicIds.filter((id) => ((topics[id] as Topic).track ?? track) === track);
