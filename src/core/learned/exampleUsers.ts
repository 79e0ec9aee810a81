import { range } from 'd3';
import type { Slice } from '../data/slice';
import { rowCount } from '../data/sparse';
import { windowCount } from '../data/split';
import { scoredUsers } from '../measures/measures';

/** More users than this add time, and no accuracy to a regression of so few coefficients. */
const mostUsers = 3000;

/** At most `most` of some users, evenly spaced. */
export function evenlySpaced(users: ArrayLike<number>, most = mostUsers): number[] {
  const count = Math.min(users.length, most);
  return range(count).map((k) => users[Math.floor((k * users.length) / count)]);
}

/**
 * The users whose pools the regression learns from. In a window most users are away, and say nothing of what they
 * would have liked, so there it takes those who came.
 */
export function exampleUsers({ known, heldOut }: Record<'known' | 'heldOut', Slice>): number[] {
  if (!known.timeline) return evenlySpaced(range(known.ratings.users));
  const returning = scoredUsers(heldOut).filter((user) => rowCount(known.ratings, user) > 0);
  return evenlySpaced(returning, mostUsers / windowCount);
}
