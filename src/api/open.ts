import Papa from 'papaparse';
import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import type { ListId } from '../engine/settings/settings';
import { warningsOf } from '../io/read/doubts/warnings';
import type { InputFile } from '../io/read/files/inputFile';
import { parseReadOptions, type ReadOptions } from '../io/read/options';
import { readDataset } from '../io/read/readDataset';
import type { ReadReport } from '../io/read/report';
import { openPaths } from './files';
import { openModels, type ModelOptions } from './models';
import type { Watching } from './tangency.d';

type OpenOptions = ReadOptions & ModelOptions & Watching;

/** A dataset, with any models that were imported for it. */
export interface Data {
  dataset: Dataset;
  report: ReadReport;
  imports: Import[];
  /** All that the options named, built in or imported. */
  models: ListId[];
  /** What was skipped or assumed in reading. */
  warnings: string[];
}

/** Rows go the way of a file, and so get its checks and its questions. */
function fileOf(rows: object[]): InputFile {
  const columns = new Set<string>();
  for (const [at, row] of rows.entries()) {
    if (typeof row !== 'object' || !row || Array.isArray(row))
      throw new Refusal(`Row ${at} is no object such as { user, item }.`);
    for (const key of Object.keys(row)) columns.add(key);
  }
  return { path: 'rows.csv', blob: new Blob([Papa.unparse(rows, { columns: [...columns] })]) };
}

const asWritten: ReadOptions = { header: true, separator: ',', encoding: 'utf-8' };

/** Reads one dataset from files, archives and folders, or from rows. A doubt about it is an `Ambiguity`. */
export async function open(source: string | string[] | object[], options: OpenOptions = {}): Promise<Data> {
  const { signal, onProgress, model, fitModel, modelColumns, modelOrder, modelFromZero, ...rest } = options;
  const reading = parseReadOptions(rest);
  const given = [source].flat();
  if (!given.length) throw new Refusal('There are no files or rows to open.');
  const arePaths = given.every((each) => typeof each === 'string');
  const files = arePaths ? await openPaths(given) : [fileOf(given as object[])];
  if (reading.test !== undefined) files.push(...(await openPaths([reading.test])));
  const { dataset, report } = await readDataset(
    files,
    { ...(!arePaths && asWritten), ...reading },
    (share) => {
      signal?.throwIfAborted();
      onProgress?.({ label: 'Reading', share });
    },
    // The readers would put an abort down to a damaged file.
  ).finally(() => signal?.throwIfAborted());
  const { notes, ...models } = await openModels(
    { model, fitModel, modelColumns, modelOrder, modelFromZero },
    dataset,
  );
  return { dataset, report, ...models, warnings: [...warningsOf(report), ...notes] };
}
