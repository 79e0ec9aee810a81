import type { Dataset, Family } from '../../core/data/dataset';
import { silent, type Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { assemble, withFingerprint, withLabels, type Labels } from './buildDataset';
import { readFolds } from './folds';
import { readingOf } from './formats';
import type { Sink } from './formats/format';
import { strayCode } from './formats/missingCode';
import { NETFLIX_FORMAT } from './formats/netflix';
import { baseName, nameFrom, type InputFile } from './inputFile';
import { LATIN } from './labels';
import { formatCount } from '../write/numbers';
import type { ReadOptions } from './options';
import { checkPlan, mainEntry, pathOf, planFiles, type Entry } from './plan';
import { recognise } from './published';
import { describeFile, summarize, type FileReport, type ReadReport, type SkippedRow } from './report';
import { RowStore, type DataRow } from './rowStore';
import { openTable } from './table';

const SKIPPED_SHOWN = 20;
const GENERIC_NAME = /^(u|data|ratings?|train(ing)?|user_\w+|part[-_.]?\d.*)$/i;

/** How the files would be read, from their first lines alone. It also answers for files that `readDataset` refuses. */
export const previewFiles = async (files: InputFile[], options: ReadOptions): Promise<FileReport[]> =>
  (await planFiles(files, options)).map(describeFile);

export async function readDataset(
  files: InputFile[],
  options: ReadOptions = {},
  progress: Progress = silent,
): Promise<{ dataset: Dataset; report: ReadReport }> {
  const entries = await planFiles(files, options);
  if (entries.some((entry) => /(user|item)Factors[\\/]/.test(pathOf(entry)))) {
    throw new Refusal(
      'These files hold a model. Open the dataset that it was trained on, then import them as a model.',
    );
  }
  checkPlan(entries, options);
  const main = mainEntry(entries)!;
  const { store, labels, notes, skipped, skippedRows, comparison } = await readRows(
    entries,
    options,
    progress,
  );
  if (!store.length) {
    const [first] = skippedRows;
    throw new Refusal(
      `${pathOf(main)} has no usable rows${first ? ` (line ${first.line}: ${first.reason})` : ''}.`,
    );
  }

  const feedback = feedbackOf(entries, store, options, notes);
  const name = nameFrom(pathOf(main), GENERIC_NAME) ?? baseName(pathOf(main));
  const built = assemble(store, { ...options, feedback, name });
  const summary = summarize(built.dataset);
  if (
    main.reading?.guessed &&
    !main.options?.feedback &&
    feedback === 'likes' &&
    summary.rows === summary.users
  ) {
    throw new Refusal(
      `${pathOf(main)} does not look like ratings or likes: no value in its first column comes twice.`,
    );
  }
  const known =
    main.reading?.format === NETFLIX_FORMAT
      ? { family: 'netflix' as const, name: 'Netflix Prize' }
      : recognise(built.unfiltered);
  const folds = await readFolds(entries, built.dataset);
  const split = Object.keys(folds).length
    ? withFingerprint({ ...built.dataset, folds: { ...built.dataset.folds, ...folds } })
    : built.dataset;
  await readLabels(entries, labels, options, known?.family);
  // A filtered dataset is no longer the one that the papers report on.
  const identity = built.filtered && known ? { name: `${known.name}, filtered` } : known;
  const dataset = withLabels({ ...split, ...identity }, labels);

  const joined = entries.filter(
    ({ use, reading }) => use === 'data' && reading?.holds === main.reading?.holds,
  );
  if (joined.length > 1) notes.add(`The rows of ${joined.length} files are joined into one dataset.`);
  const untitled = dataset.itemIds.filter((id) => !labels.titles.get(id)).length;
  if (untitled && entries.some(({ use }) => use === 'titles')) {
    notes.add(`${formatCount(untitled)} of ${formatCount(summary.items)} items have no title in the files.`);
  }
  progress(1);
  const report: ReadReport = {
    ...summary,
    merged: built.merged,
    filtered: built.filtered,
    skipped,
    skippedRows,
    sampledFrom: store.offered > store.length ? store.offered : undefined,
    example: comparison && sentence(comparison, labels),
    notes: [...notes],
    files: entries.map(describeFile),
  };
  return { dataset, report };
}

async function readRows(entries: Entry[], options: ReadOptions, progress: Progress) {
  const wanted = entries.filter(({ use }) => use === 'data' || use === 'test');
  const bytes = wanted.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  const result = {
    store: new RowStore(options.sampleSeed),
    labels: { titles: new Map(), attributes: new Map() } as Labels,
    notes: new Set<string>(),
    skipped: 0,
    skippedRows: [] as SkippedRow[],
    comparison: undefined as DataRow | undefined,
  };
  const { titles } = result.labels;
  let done = 0;
  const unnamedUsers = { data: 0, test: 0 };
  for (const entry of wanted) {
    const use = entry.use === 'test' ? 'test' : 'data';
    for (const source of entry.parts) {
      const { path } = source;
      const sink: Sink = {
        add(row) {
          if (row.other !== undefined) {
            if (options.flip) row.value = 1 - row.value;
            result.comparison ??= row;
          }
          if (use === 'test') row.test = true;
          result.store.add(row);
        },
        skip(line, reason, column) {
          if (result.skipped++ < SKIPPED_SHOWN)
            result.skippedRows.push({
              path,
              line,
              column: column === undefined ? column : column + 1,
              reason,
            });
        },
        title(item, title) {
          // The least of several spellings, so that the order of the rows does not matter.
          const known = titles.get(item);
          if (title && (!known || title < known)) titles.set(structuredClone(item), structuredClone(title));
        },
        note: (text) => result.notes.add(text),
        nextUser: () => String(++unnamedUsers[use]),
        advance: (count) => progress(Math.min(0.9, (0.9 * (done += count)) / bytes)),
      };
      const reading =
        source === entry.parts[0]
          ? entry.reading
          : readingOf(await openTable(source, entry.options), entry.options ?? {});
      if (!reading || reading.format !== entry.reading?.format)
        throw new Refusal(`${path} is not laid out like ${pathOf(entry)}.`);
      await reading.read(sink);
    }
  }
  return result;
}

/** What the values measure, where no heading or option says so: only ones are likes, and large whole numbers are counts. */
function feedbackOf(
  entries: Entry[],
  { columns, length }: RowStore,
  options: ReadOptions,
  notes: Set<string>,
) {
  const reading = entries.find((entry) => entry.use === 'data' && entry.reading?.holds !== 'pairs')?.reading;
  if (!reading || reading.holds === 'pairs') return 'ratings';
  if (reading.holds !== 'ratings' || options.feedback || options.scale) return reading.holds;
  const all = columns.value.subarray(0, length);
  const values =
    reading === mainEntry(entries)?.reading ? all : all.filter((_, row) => columns.other[row] < 0);
  if (values.every((value) => value === 1)) return 'likes';
  const code = options.missing === undefined ? strayCode(values) : undefined;
  if (code !== undefined) {
    throw new Refusal(
      `The rating ${code} lies far from the others. If it means "not rated", give it as the missing value; if not, give the scale.`,
    );
  }
  if (
    reading.guessed &&
    values.some((value) => value > 100) &&
    values.every((value) => value > 0 && Number.isInteger(value))
  ) {
    notes.add('The values are whole numbers that go past 100, so they are read as counts.');
    return 'counts';
  }
  return 'ratings';
}

async function readLabels(
  entries: Entry[],
  labels: Labels,
  options: ReadOptions,
  family?: Family,
): Promise<void> {
  // MovieLens 1M shares its file names with later sets, which are UTF-8, but only it describes its users.
  const oneMillion =
    family === 'ml-1m' ||
    entries.some(({ table }) => table?.source.name === 'users.dat' && table.width === 5);
  for (const { labels: file, table } of entries) {
    if (!file) continue;
    if (oneMillion && table?.source.name === 'movies.dat') file.encoding = LATIN;
    await file.read(labels, options.encoding ?? file.encoding ?? 'utf-8');
  }
}

function sentence({ user, item, other = '', value }: DataRow, { titles }: Labels): string {
  const [first, second] = (value ? [item, other] : [other, item]).map((id) => titles.get(id) || `item ${id}`);
  return value === 0.5
    ? `User ${user} likes ${first} and ${second} equally.`
    : `User ${user} prefers ${first} to ${second}.`;
}
