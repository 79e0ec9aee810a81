/** How a user's two lists fared on the held-out data. */
export const Outcome = { personalized: 0, tie: 1, popular: 2, bothMissed: 3, unscored: 4 } as const;

/** `direction` is −1 where a lower score is better, and 1 is then the worst. Scores within rounding are equal. */
export function outcomeOf(personalized: number, popular: number, direction: number): number {
  const lead = direction * (personalized - popular);
  if (Math.abs(lead) >= 1e-12) return lead > 0 ? Outcome.personalized : Outcome.popular;
  return popular === (direction > 0 ? 0 : 1) ? Outcome.bothMissed : Outcome.tie;
}

/** The count of users with each `Outcome`. */
export type OutcomeCounts = number[];

export const noCounts = (): OutcomeCounts => Object.values(Outcome).map(() => 0);

export const scoredIn = (counts: OutcomeCounts): number =>
  counts.reduce((sum, count, outcome) => (outcome === Outcome.unscored ? sum : sum + count), 0);
