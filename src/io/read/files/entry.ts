import { greatest } from 'd3';
import type { Refusal } from '../../../core/refusal';
import { namedSlice } from './fileNames';
import type { Reading } from '../formats/format';
import type { LabelFile } from '../building/labels';
import type { ReadOptions } from '../options';
import type { FileSource } from './sources';
import type { Table } from '../tables/table';

/** What is to be done with a file, or with the parts of one table. */
export interface Entry {
  parts: FileSource[];
  use: 'data' | 'test' | 'fold' | 'titles' | 'attributes' | 'unused';
  table?: Table;
  reading?: Reading;
  /** The options that `reading` was made with. */
  options?: ReadOptions;
  labels?: LabelFile;
  /** Why it is unused. */
  reason?: string;
  /** It may hold data, but could not be read. */
  failure?: Refusal;
  /** It could be read, but is no part of this dataset. */
  aside?: boolean;
}

export const pathOf = ({ parts }: Entry): string => parts[0].path;

/** The folder or archive that it lies in. */
export const homeOf = (entry: Entry): string => pathOf(entry).replace(/[^\\/]*$/, '');

/** It was tried and could not be used, as opposed to passed over by its name. */
export const isUnread = ({ use, options, reading }: Entry): boolean =>
  use === 'unused' && !!options && !reading;

/** The file that the dataset is named after and that the preview shows. */
export const mainEntry = (entries: Entry[]): Entry | undefined =>
  entries.find(({ use, reading }) => use === 'data' && reading?.holds === 'pairs') ??
  entries.find(({ use }) => use === 'data');

/** Where nothing could be read, the file that was most likely meant: the largest table, and a test file last. */
export const likeliest = (entries: Entry[]): Entry | undefined =>
  greatest(
    entries.filter((entry) => isUnread(entry) && !entry.aside),
    ({ table, parts: [source] }) => (!table ? 0 : namedSlice(source) === 'test' ? 1 : source.size),
  );
