import type { Dataset } from '../../core/data/dataset';
import { silent, within, type Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { formatCount } from '../write/numbers';
import type { Labels } from './attributes';
import { assemble, withLabels } from './buildDataset';
import { checkPlan } from './checkPlan';
import { feedbackOf } from './feedback';
import { tableOf } from './fileNames';
import { withFolds } from './folds';
import { NETFLIX_FORMAT } from './formats/netflix';
import { baseName, nameFrom, type InputFile } from './inputFile';
import { LATIN } from './labels';
import type { ReadOptions } from './options';
import { pathOf, planFiles, type Entry } from './plan';
import { recognise } from './published';
import { readRows } from './readRows';
import { describeFile, summarize, type FileReport, type ReadReport } from './report';
import type { DataRow } from './rowStore';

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
  const main = checkPlan(entries, options);
  const path = pathOf(main);
  const rows = await readRows(entries, options, within(progress, 0, 0.9));
  const { store, labels, notes, skipped, skippedRows } = rows;
  if (!store.length) {
    const [first] = skippedRows;
    throw new Refusal(`${path} has no usable rows${first ? ` (line ${first.line}: ${first.reason})` : ''}.`);
  }

  const feedback = feedbackOf(entries, store, options, notes);
  const name = nameFrom(tableOf(main.parts[0]) ?? path, GENERIC_NAME) ?? baseName(path);
  const { dataset: bare, unfiltered, merged, filtered } = assemble(store, { ...options, feedback, name });
  const summary = summarize(bare);
  if (main.reading?.guessed && !options.feedback && feedback === 'likes' && summary.rows === summary.users) {
    throw new Refusal(
      `${path} does not look like ratings or likes: no value in its first column comes twice.`,
    );
  }
  const known = main.reading?.format === NETFLIX_FORMAT ? NETFLIX : recognise(unfiltered);
  await readLabels(entries, labels, options, { ...bare, family: known?.family });
  // A filtered dataset is no longer the one that the papers report on.
  const identity = filtered && known ? { name: `${known.name}, filtered` } : known;
  const dataset = withLabels({ ...(await withFolds(bare, entries)), ...identity }, labels);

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
    merged,
    filtered,
    skipped,
    skippedRows,
    skipCauses: [...rows.skipCauses.values()],
    sampledFrom: store.offered > store.length ? store.offered : undefined,
    example: rows.comparison && sentence(rows.comparison, labels),
    notes: [...notes],
    files: entries.map(describeFile),
  };
  return { dataset, report };
}

async function readLabels(
  entries: Entry[],
  labels: Labels,
  options: ReadOptions,
  { family, itemIds }: Dataset,
): Promise<void> {
  // MovieLens 1M shares its file names with later sets, which are UTF-8, but only it describes its users.
  const oneMillion =
    family === 'ml-1m' ||
    entries.some(({ table }) => table?.source.name === 'users.dat' && table.width === 5);
  for (const { labels: file, table } of entries) {
    if (!file) continue;
    if (oneMillion && table?.source.name === 'movies.dat') file.encoding = LATIN;
    await file.read(labels, options.encoding ?? file.encoding ?? 'utf-8', itemIds);
  }
}

function sentence({ user, item, other = '', value }: DataRow, { titles }: Labels): string {
  const [first, second] = (value ? [item, other] : [other, item]).map((id) => titles.get(id) || `item ${id}`);
  return value === 0.5
    ? `User ${user} likes ${first} and ${second} equally.`
    : `User ${user} prefers ${first} to ${second}.`;
}
