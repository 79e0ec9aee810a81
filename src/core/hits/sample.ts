import { range } from 'd3';
import type { Slice } from '../data/slice';
import { indices } from '../data/sparse';
import type { Trial } from '../measures/wholeRanking';
import { scoredUsers } from '../measures/measures';
import { hasEvidence } from '../policies/recommendations';

/** At most `most` of some users, evenly spaced. */
export function evenlySpaced(users: ArrayLike<number>, most: number): number[] {
  const count = Math.min(users.length, most);
  return range(count).map((k) => users[Math.floor((k * users.length) / count)]);
}

/** Users who stand for all who have a liked history. They follow from the training data alone. */
export const typicalUsers = (known: Slice): number[] =>
  evenlySpaced(
    indices(known.ratings.users).filter((user) => hasEvidence(known, user)),
    400,
  );

/** The scored users who have a liked history: those for whom a personal list can differ, and can be judged. */
export const returningUsers = ({ known, heldOut }: Trial): Int32Array =>
  scoredUsers(heldOut).filter((user) => hasEvidence(known, user));
