import { format } from 'd3';
import { fromCommonScale, type Dataset } from '../core/data/dataset';
import { historyOf, type Mainstream } from '../core/data/history';
import { genreNames, genresOf } from '../core/data/items';
import { formatShare } from '../core/numbers';
import type { Plane } from '../engine/plan/plane';
import type { KnownItem } from '../figures/cases/casePanel';

/** What the models know of a user, best first, in the file's units. Likes have no value. */
export function knownItems(
  dataset: Dataset,
  { known, mainstream }: Pick<Plane, 'known' | 'mainstream'>,
  user: number,
): KnownItem[] {
  const { titles, scale } = dataset;
  const genres = genresOf(dataset);
  const inFileUnits = fromCommonScale(scale);
  const write = {
    ratings: (value: number) => format('.2~f')(inFileUnits(value)),
    counts: (value: number) => format(',d')(inFileUnits(value)),
    likes: () => '',
    pairs: formatShare,
  }[scale.feedback];
  return historyOf(known, user)
    .sort((a, b) => b.value - a.value || mainstream.item[b.item] - mainstream.item[a.item])
    .map(({ item, value }) => ({
      title: titles[item],
      ...(genres && { genres: genreNames(genres, item) }),
      value: write(value),
      mainstream: mainstream.item[item],
    }));
}

/** Where a user with some history stands among all such users. */
export function describeTaste(mainstream: Mainstream, user: number): string {
  const others = mainstream.user.filter((taste) => taste > 0);
  const rank = others.filter((taste) => taste < mainstream.user[user]).length / others.length;
  return `more mainstream than ${formatShare(rank)} of users`;
}
