import type { Feedback, Scale } from '../data/dataset';
import type { Slice } from '../data/slice';
import type { Estimates } from '../portfolio/portfolio';

/** A fitted estimator, ready to value items. */
export interface Predictor {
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

/** A way to give items a reward and a risk. `Parts` holds the fitted things that it can be made from. */
export interface Estimator<Parts> {
  label: string;
  accepts: readonly Feedback[];
  /** Whether weights are kept from going negative, unless the settings say. */
  longOnly: boolean;
  /**
   * Its default b, and the middle of the slider's range. Otherwise both follow from the portfolios. Given a
   * `validated` grid, tuning takes the largest of those that costs nothing on validation data.
   */
  b?: { defaultB: number; middleB: number; validated?: number[] };
  /** Whether an import's own μ and σ, which are ratings, can take the place of its estimates. */
  takesImportedEstimates?: boolean;
  units(scale: Scale): Units;
  /** The parts that `open` reads. No others are fitted. */
  needs(feedback: Feedback): (keyof Parts)[];
  open(parts: Parts, known: Slice): Predictor;
}
