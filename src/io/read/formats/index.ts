import type { ReadOptions } from '../options';
import type { Table } from '../table';
import type { Format, Reading } from './format';
import { matrix } from './matrix';
import { netflix } from './netflix';
import { pairRows } from './pairRows';
import { preflib } from './preflib';
import { namedRatings, positionalRatings } from './ratingRows';

/** Tried in this order: those that a file declares come before those that are guessed from its shape. */
const formats: Format[] = [netflix, preflib, pairRows, namedRatings, matrix, positionalRatings];

export function readingOf(table: Table, options: ReadOptions): Reading | undefined {
  if (options.layout === 'matrix') return matrix(table, options);
  for (const format of formats) {
    if (format === matrix && (options.layout || options.columns)) continue;
    const reading = format(table, options);
    if (reading) return reading;
  }
  return undefined;
}
