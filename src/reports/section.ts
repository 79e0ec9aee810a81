import type { Policy } from '../engine/policies/policy';
import type { Task } from '../engine/runtime/task';
import type { Study } from '../engine/study';
import type { ScoreTable } from '../engine/tasks/tables';
import type { DataTable } from '../io/write/table';

/** One part of a report, in words and tables. The page and the command only lay it out. */
export interface SectionReport {
  heading: string;
  paragraphs: string[];
  /** As they are shown. */
  tables: DataTable[];
  /** The per-user scores behind them. */
  scores?: ScoreTable;
  /** Its keys in the command's JSON. */
  json?: object;
}

export interface SectionRequest {
  /** Null is the data's default. */
  b: number | null;
  /** Rows that were asked for besides the section's own. */
  more?: Policy[];
}

/** A part of a report: the numbers that it needs, and what it makes of them. */
export interface Section<Numbers, Report extends SectionReport = SectionReport> {
  numbers(study: Study, request: SectionRequest): Task<Numbers>;
  write(study: Study, numbers: Numbers): Report;
}
