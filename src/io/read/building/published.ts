import type { Family } from '../../../core/data/dataset';

export interface Published {
  family: Family;
  name: string;
  about: string;
  /** Rows, users and items. */
  counts: [number, number, number];
  credit: string;
  licence: string;
  /** The files are at `folder` + file. */
  folder: string;
  files: string[];
  /** Of the archive. Where it may change, its checksum is published beside it. */
  md5?: string;
  /** Whether the host lets a web page fetch the files. */
  direct?: boolean;
}

const movieLens = (family: Family, redistribution: string) => ({
  family,
  credit: 'GroupLens Research; Harper and Konstan, The MovieLens Datasets: History and Context (2015)',
  licence: `For research. Cite it, imply no endorsement, ${redistribution}, and ask GroupLens before commercial use.`,
  folder: 'https://files.grouplens.org/datasets/movielens/',
  files: [`${family}.zip`],
});

export const published: Published[] = [
  {
    ...movieLens('ml-100k', 'do not redistribute it'),
    name: 'MovieLens 100K',
    about: 'Used by both papers; comes with folds',
    counts: [100_000, 943, 1682],
    md5: '0e33842e24a9c977be4e0107933c0723',
  },
  {
    ...movieLens('ml-1m', 'do not redistribute it'),
    name: 'MovieLens 1M',
    about: 'Ten times as large, with long histories',
    counts: [1_000_209, 6040, 3706],
    md5: 'c4d9eecfca2ab87c1945afe126590906',
  },
  {
    ...movieLens('ml-latest-small', 'redistribute it only on the same terms'),
    name: 'MovieLens latest-small',
    about: 'Newer films, half stars and a long tail',
    counts: [100_836, 610, 9724],
  },
  {
    family: 'movietweetings',
    name: 'MovieTweetings 100K',
    about: 'Very sparse: most users rate one or two films',
    counts: [100_000, 16_554, 10_506],
    credit: 'Dooms, De Pessemier and Martens (2013)',
    licence: 'MIT licence.',
    folder:
      'https://raw.githubusercontent.com/sidooms/MovieTweetings/4d8280a3f1ea83e3e23f13d1710d19f43564274f/snapshots/100K/',
    files: ['ratings.dat', 'movies.dat'],
    direct: true,
  },
];

/** Published datasets are known by their counts, whatever their files are called. */
export function recognise(rowsUsersItems: number[]): Pick<Published, 'family' | 'name'> | undefined {
  const match = published.find(({ counts }) => counts.join() === rowsUsersItems.join());
  return match && { family: match.family, name: match.name };
}
