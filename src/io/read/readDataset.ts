import type { Dataset } from '../../core/data/dataset';
import { cutOfTestFile } from '../../core/data/timeline';
import { formatCount } from '../../core/numbers';
import { silent, within, type Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { noLabels, type Labels } from './building/attributes';
import { assemble, withLabels } from './building/buildDataset';
import { cutForMinimums } from './building/cleaning';
import { knowsTheFuture } from './building/hindsight';
import { timeParts } from './doubts/evidence';
import { feedbackOf } from './building/feedback';
import { checkTestUsers, withFolds } from './building/folds';
import { LATIN } from './building/labels';
import { recognise } from './building/published';
import type { DataRow } from './building/rowStore';
import { nameTitleColumns } from './building/titleColumns';
import { hasRoles, rolesOf } from './columns';
import { checkPlan } from './doubts/checkPlan';
import { checkRows, unsettled } from './doubts/doubts';
import { Unsettled } from './doubts/question';
import { pathOf, type Entry } from './files/entry';
import { tableOf } from './files/fileNames';
import { baseName, nameFrom, type InputFile } from './files/inputFile';
import type { Reading } from './formats/format';
import { NETFLIX_FORMAT } from './formats/netflix';
import type { ReadOptions } from './options';
import { planFiles } from './plan';
import { readRows } from './readRows';
import { describeFile, summarize, type FileReport, type ReadReport } from './report';
import type { Table } from './tables/table';

const GENERIC_NAME = /^(u|data|ratings?|events|interactions|train(ing)?|user_\w+|part[-_.]?)$/i;
const NETFLIX = { family: 'netflix', name: 'Netflix Prize' } as const;

/** How the files would be read, from their first lines alone. It also answers for files that `readDataset` refuses. */
export const previewFiles = async (files: InputFile[], options: ReadOptions): Promise<FileReport[]> =>
  (await planFiles(files, options)).map(describeFile);

/** The whole pipeline: plan each file's use, stream the rows, build the dataset, then add folds and labels. */
export async function readDataset(
  files: InputFile[],
  options: ReadOptions = {},
  progress: Progress = silent,
): Promise<{ dataset: Dataset; report: ReadReport }> {
  const entries = await planFiles(files, options);
  return readEntries(entries, options, progress).catch((error: unknown) => {
    throw error instanceof Unsettled ? unsettled(error, entries) : error;
  });
}

async function readEntries(entries: Entry[], options: ReadOptions, progress: Progress) {
  const main = checkPlan(entries, options);
  const [table, reading] = [main.table!, main.reading!];
  const path = pathOf(main);
  const rows = await readRows(entries, options, within(progress, 0, 0.9));
  const { store, labels, notes, skipped, skippedRows } = rows;
  if (!store.length) {
    const [first] = skippedRows;
    throw new Refusal(`${path} has no usable rows${first ? ` (line ${first.line}: ${first.reason})` : ''}.`);
  }

  const { feedback, values } = feedbackOf(entries, store, options, notes);
  const counts = { rows: store.length, users: store.users.list.length, items: store.items.list.length };
  if (!recognise(Object.values(counts))) {
    const { rating, ...others } = reading.columns;
    const columns = feedback === 'counts' ? { count: rating, ...others } : reading.columns;
    checkRows({ ...counts, table, reading: { ...reading, columns }, options, values });
    for (const note of columnNotes(table, { ...reading, columns }, options)) notes.add(note);
  }
  const name = nameFrom(tableOf(main.parts[0]) ?? path, GENERIC_NAME) ?? nameFrom(path, /^$/) ?? path;
  const countBefore = cutForMinimums(store, options);
  if (countBefore !== undefined)
    notes.add(
      'The minimums count and drop only rows before the timeline’s cut. For another split, add --count-all.',
    );
  const {
    dataset: bare,
    unfiltered,
    merged,
    filtered,
    displaced,
    training,
  } = assemble(store, { ...options, feedback, name, countBefore });
  checkTestUsers(bare);
  const summary = summarize(bare);
  // On a timeline each event counts on its own side of the cut.
  if (displaced && cutOfTestFile(bare) === undefined) {
    notes.add(
      `${formatCount(displaced)} of ${formatCount(training)} training rows are in the test file too, and count as test rows only.`,
    );
  }
  if (options.where && !options.where.endsWith('=*'))
    notes.add(`Only the rows with ${options.where} are read.`);
  const known = reading.format === NETFLIX_FORMAT ? NETFLIX : recognise(unfiltered);
  const dated = new Set(labels.attributes.keys());
  await readLabels(entries, labels, options, { ...bare, family: known?.family }, notes);
  // A filtered dataset is no longer the one that the papers report on.
  const identity = filtered && known ? { name: `${known.name}, filtered` } : known;
  const dataset = withLabels({ ...(await withFolds(bare, entries)), ...identity }, labels);
  const hindsight = dataset.attributes
    .filter(
      (one) =>
        dataset.time &&
        !options.keep?.includes('hindsight') &&
        !dated.has(one.name) &&
        knowsTheFuture(one, dataset),
    )
    .map((one) => one.name);
  dataset.attributes = dataset.attributes.filter((one) => !hindsight.includes(one.name));
  if (hindsight.length)
    notes.add(
      `Left out, as they sum up the whole log and would give the test away: "${hindsight.join('", "')}". To read them: --keep hindsight.`,
    );

  const joined = entries.filter((entry) => entry.use === 'data' && entry.reading?.holds === reading.holds);
  if (joined.length > 1) notes.add(`The rows of ${joined.length} files are joined into one dataset.`);
  const untitled = dataset.itemIds.filter((id) => !labels.titles.get(id)).length;
  if (untitled && entries.some(({ use }) => use === 'titles')) {
    notes.add(`${formatCount(untitled)} of ${formatCount(summary.items)} items have no title in the files.`);
  }
  progress(1);
  const report: ReadReport = {
    ...summary,
    merged,
    filtered,
    skipped,
    skippedRows,
    skipCauses: [...rows.skipCauses.values()],
    sampledFrom: rows.sampled ? store.offered : undefined,
    hindsight: hindsight.length ? hindsight : undefined,
    example: rows.comparison && sentence(rows.comparison, labels),
    notes: [...notes],
    files: entries.map(describeFile),
  };
  return { dataset, report };
}

/** Says which columns were taken by position, and which were passed over. */
function columnNotes(table: Table, { columns, guessed }: Reading, options: ReadOptions): string[] {
  if (options.columns || !hasRoles(columns)) return [];
  const { header } = table;
  const roles = rolesOf(columns, columns.item === undefined ? [] : header);
  if (guessed) {
    const named = header ? `The columns "${header.join(', ')}"` : 'There is no header, so the columns';
    return [`${named} are taken by position as ${roles.join(', ')}.`];
  }
  const ofTime = columns.time === undefined ? [] : Object.values(timeParts(table, columns.time)).flat();
  const unused =
    header?.filter((name, at) => name && (roles[at] ?? '-') === '-' && !ofTime.includes(at)) ?? [];
  return unused.length
    ? [`Columns not used: ${unused.slice(0, 8).join(', ')}${unused.length > 8 ? ' and more' : ''}.`]
    : [];
}

/** Titles and attributes alone, for a dataset that was read earlier. A table of unknown kind is taken as ids and titles. */
export async function readLabelFiles(
  files: InputFile[],
  options: ReadOptions,
  dataset: Pick<Dataset, 'family' | 'itemIds'>,
): Promise<{ labels: Labels; files: FileReport[] }> {
  const entries = await planFiles(files, options);
  const unknown = entries.find(
    (entry) => entry.failure || (entry.table && !entry.labels && !entry.parts[0].found),
  );
  if (unknown?.failure) throw unknown.failure;
  if (unknown) nameTitleColumns(entries, { titles: { file: baseName(pathOf(unknown)), id: 0, title: 1 } });
  const labels = noLabels();
  await readLabels(entries, labels, options, dataset, new Set());
  return { labels, files: entries.map(describeFile) };
}

async function readLabels(
  entries: Entry[],
  labels: Labels,
  options: ReadOptions,
  { family, itemIds }: Pick<Dataset, 'family' | 'itemIds'>,
  notes: Set<string>,
): Promise<void> {
  // MovieLens 1M shares its file names with later sets, which are UTF-8, but only it describes its users.
  const oneMillion =
    family === 'ml-1m' ||
    entries.some(({ table }) => table?.source.name === 'users.dat' && table.width === 5);
  for (const { labels: file, table } of entries) {
    if (!file) continue;
    if (oneMillion && table?.source.name === 'movies.dat') file.encoding = LATIN;
    const assumed = await file.read(labels, options.encoding ?? file.encoding ?? 'utf-8', itemIds);
    if (assumed) notes.add(assumed);
  }
}

function sentence({ user, item, other = '', value }: DataRow, { titles }: Labels): string {
  const [first, second] = (value ? [item, other] : [other, item]).map((id) => titles.get(id) || `item ${id}`);
  return value === 0.5
    ? `User ${user} likes ${first} and ${second} equally.`
    : `User ${user} prefers ${first} to ${second}.`;
}
