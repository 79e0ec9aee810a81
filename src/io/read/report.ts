import { extent } from 'd3';
import { timesOf } from '../../core/data/events';
import { observations, type Dataset, type Feedback } from '../../core/data/dataset';
import { hasRoles, namedColumns, rolesOf, type ColumnRole } from './columns';
import { excerptOf } from './doubts/question';
import { isUnread, pathOf, type Entry } from './files/entry';
import type { Dirt, Separator } from './options';

export interface FileReport {
  path: string;
  /** More than 1 for numbered parts, of which `path` is the first. */
  parts: number;
  use: Entry['use'];
  reason?: string;
  /** It was tried and could not be used, as opposed to passed over by its name. */
  unread?: boolean;
  format?: string;
  separator?: Separator;
  encoding?: string;
  header?: string[];
  columns?: (ColumnRole | '-')[];
  /** The format fixes what the columns mean. */
  fixedColumns?: boolean;
  /** The first rows below the header. */
  preview?: string[][];
}

export interface SkippedRow {
  path: string;
  line: number;
  /** From 1. */
  column?: number;
  reason: string;
  /** What to keep, to have it read. */
  dirt?: Dirt;
}

/** The first of the rows that were skipped for one cause. */
export interface SkipCause extends SkippedRow {
  count: number;
}

/** Rows are counted after merging. Among comparisons, `min`, `max` and `mean` are of the outcome for the lower item. */
export interface Summary {
  /** Play counts are `likes`, as every row is liked; `feedback` tells them apart. */
  kind: 'ratings' | 'likes' | 'pairs';
  feedback: Feedback;
  rows: number;
  /** Before merging: a user may meet an item many times. */
  events: number;
  /** The events of each kind, the deepest last. */
  kinds?: Record<string, number>;
  /** The first and last time, as 2010-12-01T08:26:00Z, unless the times only give an order. */
  from?: string;
  to?: string;
  users: number;
  items: number;
  min: number;
  max: number;
  mean: number;
}

export interface ReadReport extends Summary {
  merged: number;
  /** Rows dropped by the minimums for each user and item. */
  filtered: number;
  skipped: number;
  /** The first few. */
  skippedRows: SkippedRow[];
  /** Absent from reports that 0.1.0 stored. */
  skipCauses?: SkipCause[];
  /** The users' attributes that were left out, as they know the future. */
  hindsight?: string[];
  /** The rows in the files, if only a sample of users was kept. */
  sampledFrom?: number;
  /** The first comparison of the files, so that its direction can be checked. */
  example?: string;
  notes: string[];
  files: FileReport[];
}

/** Of a matrix or a list, whose columns have no roles to choose. */
const PREVIEW_COLUMNS = 12;

export function summarize(dataset: Dataset): Summary {
  const { value, users, items } = observations(dataset);
  const { feedback, min, max } = dataset.scale;
  const { kind, kinds = [], value: events = value } = dataset.events ?? {};
  const counts = kinds.map(() => 0);
  kind?.forEach((at) => counts[at]++);
  const [first = 0, last = 0] = extent(timesOf(dataset) ?? []);
  const written = (time: number) =>
    last > 1e8 ? new Date(1000 * Math.floor(time)).toJSON()?.replace('.000', '') : undefined;
  return {
    from: written(first),
    to: written(last),
    kind: feedback === 'counts' ? 'likes' : feedback,
    feedback,
    rows: value.length,
    events: events.length,
    kinds: kind && Object.fromEntries(kinds.map((name, at) => [name, counts[at]])),
    users,
    items,
    ...(feedback === 'pairs' ? { min: 0, max: 1 } : { min, max }),
    mean: value.reduce((sum, one) => sum + one, 0) / value.length,
  };
}

export function describeFile(entry: Entry): FileReport {
  const { parts, use, reason, table, reading, labels, options } = entry;
  const fixedColumns = reading && !hasRoles(reading.columns);
  const width = Math.min(table?.width ?? 0, fixedColumns ? PREVIEW_COLUMNS : Infinity);
  const roles =
    (!fixedColumns && options?.columns) ||
    rolesOf(reading?.columns ?? {}, reading?.columns.item === undefined ? [] : table?.header);
  const ofItems = use === 'titles' || (labels && table?.header && !('user' in namedColumns(table.header)));
  return {
    path: pathOf(entry),
    parts: parts.length,
    use,
    reason,
    unread: isUnread(entry) || undefined,
    format: reading?.format,
    encoding: table?.lines && (options?.encoding ?? labels?.encoding ?? 'utf-8'),
    ...(table && ofItems && { header: table.header, preview: excerptOf(table).rows }),
    ...(table &&
      !labels && {
        separator: table.separator,
        fixedColumns,
        header: table.header?.slice(0, width),
        columns: Array.from({ length: width }, (_, at) => roles[at] ?? '-'),
        preview: excerptOf(table).rows.map((cells) => cells.slice(0, width)),
      }),
  };
}
