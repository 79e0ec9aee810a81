import type { Family } from '../../core/data/dataset';

/** Published datasets are known by their counts, whatever their files are called. */
const published: { family: Family; name: string; counts: number[] }[] = [
  { family: 'ml-100k', name: 'MovieLens 100K', counts: [100_000, 943, 1682] },
  { family: 'ml-1m', name: 'MovieLens 1M', counts: [1_000_209, 6040, 3706] },
  { family: 'ml-latest-small', name: 'MovieLens latest-small', counts: [100_836, 610, 9724] },
  { family: 'movietweetings', name: 'MovieTweetings 100K', counts: [100_000, 16_554, 10_506] },
];

export function recognise(rowsUsersItems: number[]): { family: Family; name: string } | undefined {
  const match = published.find(({ counts }) => counts.join() === rowsUsersItems.join());
  return match && { family: match.family, name: match.name };
}
