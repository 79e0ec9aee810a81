import type { ReadOptions } from '../options';
import type { Table } from '../tables/table';
import type { Format, Reading } from './format';
import { itemLists } from './lists';
import { matrix } from './matrix';
import { netflix } from './netflix';
import { pairRows } from './pairRows';
import { preflib, rankingRows } from './rankings';
import { namedRatings, positionalRatings } from './ratingRows';

/** Tried in this order: those that a file declares come before those that are guessed from its shape. */
const formats: Format[] = [netflix, preflib, pairRows, namedRatings, itemLists, matrix, positionalRatings];
const inRows = formats.filter((format) => format !== itemLists && format !== matrix);
const byLayout = { rows: inRows, matrix: [matrix], lists: [itemLists], rankings: [rankingRows] };

export function readingOf(table: Table, options: ReadOptions): Reading | undefined {
  for (const format of options.layout ? byLayout[options.layout] : options.columns ? inRows : formats) {
    const reading = format(table, options);
    if (reading) return reading;
  }
  return undefined;
}
