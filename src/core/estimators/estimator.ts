import type { Scale } from '../data/dataset';
import type { Estimates } from '../portfolio/portfolio';

/** A fitted estimator, ready to value items. */
export interface Predictor {
  forUser(user: number, items: ArrayLike<number>): Estimates;
  /** Values a popular list, through the average user. */
  forPopular(user: number, items: ArrayLike<number>): Estimates;
}

/** What μ and σ measure, and how to show them: a value on the axis is `offset + factor × μ`, or `factor × σ`. */
export interface Units {
  estimator: string;
  reward: string;
  offset: number;
  factor: number;
}

/** Axes are in the file's units wherever the map to 1–5 is linear. */
export function paperUnits({ feedback, min, max }: Scale): Units {
  const plain = { offset: 0, factor: 1 };
  if (feedback === 'pairs') return { ...plain, estimator: 'CPR posterior', reward: 'preference score' };
  if (feedback === 'likes') return { ...plain, estimator: 'iALS posterior', reward: 'preference score' };
  if (feedback === 'counts') return { ...plain, estimator: 'PMF posterior', reward: 'log plays, on 1–5' };
  const factor = (max - min) / 4 || 1;
  return { estimator: 'PMF posterior', reward: 'expected rating', offset: max - 5 * factor, factor };
}
