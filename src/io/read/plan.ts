import { Refusal } from '../../core/refusal';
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

const prose = /^(readme|licen[cs]e|copying|citation|changelog)\b|\.(md|sh|pl|py|ipynb|md5|crc)$/;
const extras =
  /^(u\.(info|genre|occupation)|links\.csv|tags\.(csv|dat)|genome-.*|probe\.txt|qualifying\.txt|user_(friends|tagged).*)$/;
const numberedPart = /^(mv_|combined_data_|part[-_.]?)\d+/;
export const foldFile = /^(u[1-5ab])\.(base|test)$/;
const word = (words: string) => new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`);
const [training, testing, validating] = ['train|training|base', 'test|testing', 'val|valid|validation'].map(
  word,
);

export const pathOf = ({ parts }: Entry): string => parts[0].path;
const nameOf = ({ parts }: Entry) => parts[0].name;
/** The name that says whether a file is for training or testing: for numbered parts, their folder's. */
const splitName = (entry: Entry) =>
  numberedPart.test(nameOf(entry))
    ? (pathOf(entry).toLowerCase().split(/[\\/]/).at(-2) ?? '')
    : nameOf(entry);
export const isUnread = ({ use, options, reading }: Entry): boolean =>
  use === 'unused' && !!options && !reading;
const within = (path: string, root: string) => path === root || path.startsWith(root.replace(/[\\/]*$/, '/'));

/** Files as `part-00000` and `part-00001` in one folder are one table. */
export function groupParts(sources: Source[]): Source[][] {
  const groups = new Map<string, Source[]>();
  for (const source of sources) {
    const stem = numberedPart.exec(source.name)?.[1];
    if (stem && !source.size) continue;
    const key = stem ? source.path.replace(/[^\\/]*$/, stem) : source.path;
    if (!groups.get(key)?.push(source)) groups.set(key, [source]);
  }
  return [...groups.values()];
}

/** Decides each file's use from its name and first lines. A file that cannot be used gets a reason. */
export async function planFiles(files: InputFile[], options: ReadOptions): Promise<Entry[]> {
  const entries = groupParts(await unpack(files)).map((parts): Entry => ({ parts, use: 'unused' }));
  const isTest = (entry: Entry) => options.test !== undefined && within(pathOf(entry), options.test);
  const wanted = entries.filter((entry) => !options.skip?.includes(pathOf(entry)));
  const hasWhole = wanted.some((entry) => nameOf(entry) === 'u.data');
  const { layout, separator, header, columns, ...general } = options;

  const opened: Entry[] = [];
  for (const entry of entries) {
    const name = nameOf(entry);
    if (!wanted.includes(entry)) entry.reason = 'left out';
    else if (wanted.length > 1 && (prose.test(name) || extras.test(name))) entry.reason = 'not needed';
    else if (hasWhole && foldFile.test(name) && !isTest(entry)) entry.use = 'fold';
    else opened.push(entry);
  }
  for (const entry of opened) await identify(entry, general, true);

  // With nothing else to be the data, a row of numbers for each user is a matrix and not attributes.
  const matrices = mainEntry(opened)
    ? []
    : opened.filter((entry) => entry.use === 'attributes' && !/^users?\d*\.|\.user$/.test(nameOf(entry)));
  for (const entry of matrices) {
    const asMatrix = { ...entry };
    await identify(asMatrix, general, false);
    if (asMatrix.reading || asMatrix.failed) Object.assign(entry, asMatrix);
  }

  // Corrections are meant for the data, not for the titles or a second kind of data beside it.
  if ([layout, separator, header, columns].some((correction) => correction !== undefined)) {
    const first = mainEntry(opened);
    const unlabelled = opened.filter(({ labels }) => !labels || opened.length === 1);
    const meant = ({ reading, parts }: Entry) =>
      reading ? reading.format === first?.reading?.format : !first || !parts[0].found;
    for (const entry of unlabelled.filter(meant)) await identify(entry, options, false);
  }

  const data = opened.filter(({ use }) => use === 'data');
  const looksLikeTest = (entry: Entry) => testing.test(splitName(entry)) && !training.test(splitName(entry));
  const testByName = options.test === undefined && !data.every(looksLikeTest);
  for (const entry of data.filter(testByName ? looksLikeTest : isTest)) entry.use = 'test';
  const rest = data.filter(({ use }) => use === 'data');
  for (const entry of rest.filter((one) => rest.some((other) => outranks(other, one)))) {
    Object.assign(entry, {
      use: 'unused',
      reading: undefined,
      reason: `${pathOf(entry)} is unlike the main data.`,
    });
  }
  return entries;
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

/** Refuses a plan that has no data, loses a file that was asked for, or would blend unrelated datasets. */
export function checkPlan(entries: Entry[], options: ReadOptions): void {
  const data = entries.filter(({ use }) => use === 'data');
  const tried = entries.filter(isUnread);
  const lost = tried.find(
    (entry) =>
      (entry.failed && (!entry.parts[0].found || !data.length)) ||
      (options.test === undefined ? testing.test(nameOf(entry)) : within(pathOf(entry), options.test)),
  );
  if (lost) throw new Refusal(lost.reason);
  if (!data.length) {
    const labels = entries.find((entry) => entry.labels);
    if (tried.length) throw new Refusal(tried[0].reason);
    throw new Refusal(
      labels
        ? `${pathOf(labels)} holds only ${labels.use}. Open it together with the ratings.`
        : 'There is no file of ratings or comparisons to train on.',
    );
  }
  if (options.test !== undefined && !entries.some(({ use }) => use === 'test')) {
    throw new Refusal(`The test file ${options.test} is not among the data files.`);
  }
  for (const pairs of [true, false]) {
    const rivals = data.filter((entry) => (entry.reading?.holds === 'pairs') === pairs);
    const whole = rivals.filter((entry) => !validating.test(splitName(entry)));
    const mixed = new Set(rivals.map(({ reading }) => reading?.holds)).size > 1;
    if (mixed || (whole.length > 1 && whole.some(({ parts }) => parts[0].found))) {
      const names = rivals.slice(0, 4).map(pathOf).join(', ');
      throw new Refusal(
        `Several files could each be the dataset (${names}). Open the one that you mean, or pick the files that belong together.`,
      );
    }
  }
  const test = entries.find(({ use }) => use === 'test');
  if (
    (test && (test.reading?.holds === 'pairs') !== (mainEntry(entries)?.reading?.holds === 'pairs')) ||
    (test?.reading?.holds === 'likes' && data[0].reading?.holds !== 'likes')
  ) {
    throw new Refusal(
      `The test file ${pathOf(test)} holds ${test.reading?.holds}, unlike the data to train on.`,
    );
  }
}
