import { formatCount } from '../write/numbers';
import { baseName } from './inputFile';
import type { ReadReport, SkippedRow } from './report';

export const describeSkip = ({ path, line, column, reason }: SkippedRow): string =>
  `${baseName(path)}, line ${line}${column ? `, column ${column}` : ''}: ${reason}`;

/** What the user should know before trusting the dataset, as sentences. */
export function warningsOf({
  sampledFrom,
  rows,
  users,
  skipped,
  skippedRows,
  merged,
  files,
  notes,
}: ReadReport): string[] {
  const unread = files.filter(({ unread }) => unread);
  return [
    sampledFrom &&
      `The files hold ${formatCount(sampledFrom)} rows. A seeded sample of ${formatCount(users)} whole users is open, with ${formatCount(rows)} rows.`,
    skipped && `Skipped rows: ${formatCount(skipped)}. The first is ${describeSkip(skippedRows[0])}.`,
    merged && `Repeated rows merged: ${formatCount(merged)}.`,
    ...unread.slice(0, 3).map(({ reason }) => `Not used: ${reason}`),
    ...notes,
  ].filter((sentence) => typeof sentence === 'string');
}
