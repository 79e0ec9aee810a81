import { range } from 'd3';
import type { Slice } from '../data/slice';
import { rowCount } from '../data/sparse';
import { windowCount } from '../data/split';
import { scoredUsers } from '../measures/measures';

/** More users than this add time, and no accuracy to a regression of so few coefficients. */
const mostUsers = 3000;

/**
 * The users whose pools the regression learns from, evenly spaced. In a window most users are away, and say nothing
 * of what they would have liked, so there it takes those who came.
 */
export function exampleUsers({ known, heldOut }: Record<'known' | 'heldOut', Slice>): number[] {
  const users = known.timeline
    ? scoredUsers(heldOut).filter((user) => rowCount(known.ratings, user) > 0)
    : range(known.ratings.users);
  const sampled = Math.min(users.length, mostUsers / (known.timeline ? windowCount : 1));
  return range(sampled).map((k) => users[Math.floor((k * users.length) / sampled)]);
}
