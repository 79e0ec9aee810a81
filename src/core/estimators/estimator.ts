import type { Estimates } from '../portfolio/portfolio';

/** A fitted estimator, ready to value items. */
export interface Appraiser {
  forUser(user: number, items: ArrayLike<number>): Estimates;
  /** Values a popular list, which the papers' estimators do through the average user. */
  forPopular(user: number, items: ArrayLike<number>): Estimates;
}

/** What μ and σ measure, and how to show them: a value on the axis is `offset + factor × μ`, or `factor × σ`. */
export interface Units {
  estimator: string;
  reward: string;
  offset: number;
  factor: number;
}
