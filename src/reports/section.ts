import type { DataTable } from '../core/dataTable';
import type { Verdict } from '../core/measures/gains';
import { Engine } from '../engine/runtime/engine';
import { Task } from '../engine/runtime/task';
import type { TableRequest } from '../engine/scores/modelTable';
import type { Study } from '../engine/study';
import type { FigureSpec } from '../figures/figureSpec';
import type { MeansReport } from './scoreTables';

/** Text comes in pieces where it may be too long to hold at once. */
export type Contents = string | Uint8Array<ArrayBuffer> | Iterable<string>;

/** A file that a report offers. `name` has its extension, and no settings: those are added where it is saved. */
export interface Download {
  label: string;
  name: string;
  make: (engine: Pick<Engine, 'get'>) => Promise<Contents>;
}

/** What a report is made of. The page, the command, the HTML and the PDF each know how to show these four, and nothing else. */
export type Block =
  | { kind: 'text'; text: string; role?: 'heading' | 'lede' | 'aside' }
  | {
      kind: 'table';
      id: string;
      title: string;
      /** As it is shown or, with `exact`, its numbers in full. */
      table(exact: boolean): DataTable;
      /** It is shown only on request. */
      folded?: boolean;
    }
  | (FigureSpec & {
      kind: 'figure';
      /** Stands for it where nothing can be drawn. */
      inText?: DataTable;
      /** It is for a file that must stand alone: the page has a whole view for it. */
      onlyInFile?: boolean;
    })
  | { kind: 'downloads'; files: Download[]; note?: string };

export const text = (words: string, role?: 'heading' | 'lede' | 'aside'): Block => ({
  kind: 'text',
  text: words,
  role,
});

export interface SectionReport {
  /** In place of the section's title. */
  heading?: string;
  /** With none, the section is left out. */
  blocks: Block[];
  /** Colours the heading. */
  verdict?: Verdict;
  /** The per-user scores behind it. */
  means?: MeansReport;
  /** Its keys in the command's JSON. */
  json?: object;
}

/** What is asked of a report besides the study. */
export type ReportRequest = TableRequest;

/** A part of a report: the numbers that it needs, and the blocks that it makes of them. */
export interface Section<Numbers = unknown, Report extends SectionReport = SectionReport> {
  id: string;
  title: string;
  /** One line, for where it is folded. */
  about?: string;
  /**
   * An `answer` is shown everywhere. A `detail` fits rival models, and so is not in the one-page report or under
   * `--answer-only`. A `further` question is folded in the page, and printed on request; an `experiment` is only then worked out.
   */
  level: 'answer' | 'detail' | 'further' | 'experiment';
  applies(study: Study): boolean;
  numbers(study: Study, request: ReportRequest): Task<Numbers>;
  write(study: Study, numbers: Numbers): Report;
}

/** Whether a study asks Tangency's own question. A paper's protocol is no ground for choosing what to serve. */
export const advises = ({ settings }: Study): boolean => settings.preset === 'advice';
