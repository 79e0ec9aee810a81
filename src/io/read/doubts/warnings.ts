import { formatCount } from '../../../core/numbers';
import { baseName } from '../files/inputFile';
import type { ReadReport, SkippedRow } from '../report';

export const describeSkip = ({ path, line, column, reason }: SkippedRow): string =>
  `${baseName(path)}, line ${line}${column ? `, column ${column}` : ''}: ${reason}`;

/** What the user should know before trusting the dataset, as sentences. `brief` leaves out where the rows are, and the flags. */
export function warningsOf(
  {
    sampledFrom,
    rows,
    users,
    kind,
    skipped,
    skippedRows,
    skipCauses = skippedRows.slice(0, 1).map((row) => ({ ...row, count: skipped })),
    merged,
    filtered,
    files,
    notes,
  }: ReadReport,
  brief = false,
): string[] {
  const unread = files.filter(({ unread }) => unread);
  return [
    sampledFrom &&
      `The files hold ${formatCount(sampledFrom)} rows. A seeded sample of ${formatCount(users)} whole users is open, with ${formatCount(rows)} rows.`,
    ...skipCauses
      .filter(({ dirt }, at) => dirt || at < 5)
      .map((cause) =>
        brief
          ? `Skipped rows: ${formatCount(cause.count)} (${cause.reason}).`
          : `Skipped rows: ${formatCount(cause.count)}. The first is ${describeSkip(cause)}.${cause.dirt ? ` To read them: --keep ${cause.dirt}.` : ''}`,
      ),
    kind !== 'likes' && merged && `Repeated rows merged: ${formatCount(merged)}.`,
    filtered && `Rows filtered out: ${formatCount(filtered)}.`,
    ...unread.slice(0, 3).map(({ reason }) => `Not used: ${reason}`),
    ...notes,
  ].filter((sentence) => typeof sentence === 'string');
}
