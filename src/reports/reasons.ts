import { format } from 'd3';
import { shortTitle } from '../core/data/titles';
import type { Explanation } from '../core/models/reasons';

export const formatTerm = (term: number): string => format('+.3f')(term);

/** An item's place in the part of a ranking that is kept, from 1, or that it lies beyond. */
export const formatRank = (ranking: Int32Array, item: number): string =>
  ranking.includes(item) ? String(ranking.indexOf(item) + 1) : ranking.length ? `>${ranking.length}` : '–';

/** What kind of reasons follow. `likes` is how many users liked the item in training. */
export function introduceReasons(
  found: Explanation,
  model: string,
  personal: boolean,
  likes: string,
): string {
  if (found.kind === 'contributions')
    return `These likes add most to ${model}’s score of ${found.score.toFixed(3)}. The parts are exact.`;
  if (found.kind === 'popularity') {
    const cause = personal
      ? `${model} has nothing to go on here, so it goes by popularity`
      : `${model} does not go by taste`;
    return `${cause}. The item has ${likes} in training.`;
  }
  return `${model}’s score does not split into parts. ${found.reasons.length ? 'These likes are the most similar, by the cosine of who liked them.' : 'Nobody liked it together with any of this user’s likes.'}`;
}

/** The two first reasons, in a few words. */
export function briefReasons({ kind, reasons }: Explanation, titles: string[]): string {
  const names = reasons.slice(0, 2).map(({ item }) => shortTitle(titles[item]));
  if (kind === 'popularity') return 'by popularity';
  return names.length
    ? `${kind === 'contributions' ? 'from' : 'similar to'} ${names.join('; ')}`
    : 'no like speaks for it';
}
