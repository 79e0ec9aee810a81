import type { Slice } from '../data/slice';
import { findRow } from '../data/sparse';
import { isScored, scorerFor, type Measure } from '../measures/measures';
import type { Moments } from '../portfolio/moments';
import { stretchAt, unpackSolved } from '../portfolio/packed';
import { steadyAround, toleranceOf } from '../portfolio/path';
import { optList, type ListPortfolios } from './portfolios';

/** What the Opt lists are scored on. */
export interface Scoring {
  heldOut: Slice;
  measures: Measure[];
}

/**
 * Follows every user's Opt list as b moves. A score changes only when a held-out item changes rank, so
 * each user keeps the stretch of b over which theirs holds, and most are not looked at again in a frame of a drag.
 */
export class OptimumCache {
  /** By measure and then by user, as of each user's last `optimumAt`; 0 for users who are skipped. */
  readonly scores: Float64Array[];
  readonly #portfolios: ListPortfolios;
  readonly #heldOut: Slice | undefined;
  readonly #scorers;
  /** For each user: the stretch's two tolerances, then its segment's mean, variance and slope. */
  readonly #stretches: Float64Array;

  constructor(portfolios: ListPortfolios, scoring?: Scoring) {
    const users = portfolios.fallback.length;
    this.#portfolios = portfolios;
    this.#heldOut = scoring?.heldOut;
    this.#scorers = scoring?.measures.map((measure) => scorerFor(measure, scoring.heldOut)) ?? [];
    this.#stretches = new Float64Array(5 * users);
    this.scores = this.#scorers.map(() => new Float64Array(users));
  }

  /** Nothing for a user with nothing left to recommend. */
  optimumAt(user: number, b: number): Moments | undefined {
    const stretches = this.#stretches;
    const at = 5 * user;
    const t = toleranceOf(b);
    if (!(t > stretches[at] && t < stretches[at + 1]) && !this.#move(user, b)) return undefined;
    const slope = stretches[at + 4];
    return { mean: stretches[at + 2] + slope * t, variance: stretches[at + 3] + slope * t * t };
  }

  #move(user: number, b: number): boolean {
    const t = toleranceOf(b);
    const stretch = stretchAt(this.#portfolios, user, t);
    if (!stretch) return false;
    const heldOut = this.#heldOut;
    if (heldOut && isScored(heldOut, user)) {
      const solved = unpackSolved(this.#portfolios, user)!;
      const list = optList(this.#portfolios, user, solved, b);
      this.#scorers.forEach((scorer, k) => (this.scores[k][user] = scorer(user, list)));
      const watched = [];
      for (let k = 0; k < solved.items.length; k++)
        if (heldOut.feedback === 'pairs' || findRow(heldOut.ratings, user, solved.items[k]) >= 0)
          watched.push(k);
      [stretch[0], stretch[1]] = steadyAround(solved.path, t, watched);
    }
    this.#stretches.set(stretch, 5 * user);
    return true;
  }
}
