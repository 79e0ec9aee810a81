import { Refusal } from '../../core/refusal';
import { foldFile, groupParts, isNeedless, isWithin, namedSlice } from './fileNames';
import { readingOf } from './formats';
import type { Reading } from './formats/format';
import type { InputFile } from './inputFile';
import { knownLabels, tabledLabels, type LabelFile } from './labels';
import type { ReadOptions } from './options';
import { unpack, type Source } from './sources';
import { openTable, type Table } from './table';

/** What is to be done with a file, or with the numbered parts of one. */
export interface Entry {
  parts: Source[];
  use: 'data' | 'test' | 'fold' | 'titles' | 'attributes' | 'unused';
  table?: Table;
  reading?: Reading;
  /** The options that `reading` was made with. */
  options?: ReadOptions;
  labels?: LabelFile;
  /** Why it is unused. */
  reason?: string;
  /** It may hold data, but could not be read. */
  failed?: boolean;
}

export const pathOf = ({ parts }: Entry): string => parts[0].path;
const nameOf = ({ parts }: Entry) => parts[0].name;

/** It was tried and could not be used, as opposed to passed over by its name. */
export const isUnread = ({ use, options, reading }: Entry): boolean =>
  use === 'unused' && !!options && !reading;
/** Decides each file's use from its name and first lines. A file that cannot be used gets a reason. */
export async function planFiles(files: InputFile[], options: ReadOptions): Promise<Entry[]> {
  const entries = groupParts(await unpack(files)).map((parts): Entry => ({ parts, use: 'unused' }));
  const wanted = new Set(entries.filter((entry) => !options.skip?.includes(pathOf(entry))));
  const hasWhole = [...wanted].some((entry) => nameOf(entry) === 'u.data');
  const opened: Entry[] = [];
  for (const entry of entries) {
    const [source] = entry.parts;
    if (!wanted.has(entry)) entry.reason = 'left out';
    else if (wanted.size > 1 && isNeedless(source)) entry.reason = 'not needed';
    else if (hasWhole && foldFile.test(source.name) && !isWithin(source, options.test)) entry.use = 'fold';
    else opened.push(entry);
  }
  await identifyAll(opened, options);
  pickData(
    opened.filter(({ use }) => use === 'data'),
    options.test,
  );
  return entries;
}

async function identifyAll(entries: Entry[], options: ReadOptions): Promise<void> {
  const { layout, separator, header, columns, ...general } = options;
  for (const entry of entries) await identify(entry, general, true);

  // With nothing else to be the data, a row of numbers for each user is a matrix and not attributes.
  for (const entry of mainEntry(entries) ? [] : entries) {
    if (entry.use !== 'attributes' || /^users?\d*\.|\.user$/.test(nameOf(entry))) continue;
    const asData = { ...entry };
    await identify(asData, general, false);
    if (asData.reading || asData.failed) Object.assign(entry, asData);
  }

  // Corrections are meant for the data, not for the titles or a second kind of data beside it.
  if ([layout, separator, header, columns].every((correction) => correction === undefined)) return;
  const format = mainEntry(entries)?.reading?.format;
  const meant = ({ labels, reading, parts }: Entry) =>
    labels ? entries.length === 1 : reading ? reading.format === format : !format || !parts[0].found;
  for (const entry of entries.filter(meant)) await identify(entry, options, false);
}

/** Of the tables that could be data, marks the test set and sets aside those that another outranks. */
function pickData(tables: Entry[], test?: string): void {
  const calledTest = ({ parts }: Entry) => namedSlice(parts[0]) === 'test';
  const byName = test === undefined && !tables.every(calledTest);
  for (const entry of tables)
    if (byName ? calledTest(entry) : isWithin(entry.parts[0], test)) entry.use = 'test';
  const rest = tables.filter(({ use }) => use === 'data');
  for (const entry of rest.filter((one) => rest.some((other) => outranks(other, one)))) {
    const reason = `${pathOf(entry)} is unlike the main data.`;
    Object.assign(entry, { use: 'unused', reading: undefined, reason });
  }
}

/** Of two tables that could be data, whether the first is and the second is more likely tags, links or attributes. */
function outranks(one: Entry, other: Entry): boolean {
  const aside = ({ reading, parts }: Entry) =>
    Boolean(reading?.guessed) && /^(user|item|movie)s?\.\w+$/.test(parts[0].name);
  if (aside(one) !== aside(other)) return aside(other);
  if (one.reading?.holds === 'pairs' || other.reading?.holds === 'pairs') return false;
  if (one.reading?.guessed) return false;
  return (
    Boolean(other.reading?.guessed) || (other.reading?.holds === 'likes' && one.reading?.holds !== 'likes')
  );
}

/** The file that the dataset is named after and that the preview shows. */
export const mainEntry = (entries: Entry[]): Entry | undefined =>
  entries.find(({ use, reading }) => use === 'data' && reading?.holds === 'pairs') ??
  entries.find(({ use }) => use === 'data');

async function identify(entry: Entry, options: ReadOptions, mayLabel: boolean): Promise<void> {
  const [source] = entry.parts;
  Object.assign(entry, { use: 'unused', options, reading: undefined, reason: undefined, failed: false });
  try {
    const table = (entry.table = await openTable(source, options));
    entry.labels =
      knownLabels(table) ??
      (mayLabel ? tabledLabels(table, (encoding) => openTable(source, { encoding })) : undefined);
    entry.reading = entry.labels ? undefined : readingOf(table, options);
    entry.use = entry.labels?.use ?? (entry.reading ? 'data' : 'unused');
    if (entry.use !== 'unused') return;
    const begins = (table.header ?? table.sample[0]).join(', ').slice(0, 60);
    entry.reason =
      `${source.path} does not look like ratings or comparisons: it begins "${begins}". ` +
      'A table needs a column of users and one of items; if it has them, name the columns.';
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(entry, { reason: error.message, failed: true });
  }
}
