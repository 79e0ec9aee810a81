import type { Tone } from '../parts/look';

/** How a user's two lists fared on the held-out data, in the order in which bars stack them. */
export const Outcome = { personalized: 0, tie: 1, popular: 2, unscored: 3 } as const;

export const outcomeTones: Tone[] = ['personalized', 'faint', 'popular', 'faint'];

/** The count of users with each `Outcome`. */
export type OutcomeCounts = number[];

export const scoredIn = (counts: OutcomeCounts): number =>
  counts[Outcome.personalized] + counts[Outcome.tie] + counts[Outcome.popular];
