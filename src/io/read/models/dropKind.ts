import { mean } from 'd3';
import type { Dataset } from '../../../core/data/dataset';
import { namedColumns } from '../columns';
import type { InputFile } from '../files/inputFile';
import { idReader, isNumeric } from '../tables/numbers';
import { excerptOf, type Excerpt } from '../doubts/question';
import { sampleColumn, type Table } from '../tables/table';
import { IdMatcher } from './idMatcher';
import { predicted } from './listColumns';
import { columnNamed, modelFiles, type ModelFile } from './modelFiles';

export type Ids = Pick<Dataset, 'userIds' | 'itemIds'>;

export type DropKind = { kind: 'model' | 'dataset' } | { kind: 'either'; file: Excerpt };

/** Whether most cells have more digits than a person would give. */
const computed = (cells: string[]) =>
  cells.filter((cell) => /\.\d{4}/.test(cell) && (isNumeric(cell) || cell[0] === '[')).length >
  cells.length / 2;

const holdsFactors = ({ table }: ModelFile) =>
  /factor|embedding|vector/i.test(table.source.path) || computed(table.sample[0]?.slice(1) ?? []);

function mostlyAmong(side: 'user' | 'item', ids: string[], cells: string[]): boolean {
  const [matcher, idOf] = [new IdMatcher(side, ids), idReader(cells)];
  return (mean(cells, (cell) => Number(matcher.find(idOf(cell)) !== undefined)) ?? 0) >= 0.5;
}

function kindOfRows(table: Table, open: Ids | undefined): DropKind['kind'] {
  const trec = sampleColumn(table, 1).every((cell) => cell === 'Q0');
  if (trec || (columnNamed(table, /^(rank|mu|sigma)$/) ?? columnNamed(table, predicted)) !== undefined)
    return 'model';
  const { user = 0, item = 1, rating = table.width - 1, time, kind } = namedColumns(table.header ?? []);
  if (!open || (time ?? kind) !== undefined) return 'dataset';
  const users = sampleColumn(table, user);
  // Lists come in equally long runs of one user; people do not rate equally many items.
  const starts = [...users.keys()].filter((row) => users[row] !== users[row - 1]);
  const even = starts.length < users.length && starts.every((row, k) => row === k * (starts[1] ?? 0));
  const values = sampleColumn(table, rating);
  const falling = values.every(
    (cell, row) => users[row] !== users[row - 1] || Number(cell) <= Number(values[row - 1]),
  );
  const likeLists =
    columnNamed(table, /^(score|relevance)$/) !== undefined ||
    computed(values) ||
    (even && (falling || table.width === 2));
  // A sample of users may be open, so only the items must be the dataset's.
  return likeLists && mostlyAmong('item', open.itemIds, sampleColumn(table, item)) ? 'either' : 'dataset';
}

/** Whether dropped files are a model of the `open` dataset or a dataset of their own, going by their first rows. */
export async function dropKind(files: InputFile[], open: Ids | undefined): Promise<DropKind> {
  const found: ModelFile[] = [];
  try {
    for await (const file of modelFiles(files)) if (found.push(file) > 2) return { kind: 'dataset' };
  } catch {
    return { kind: 'dataset' };
  }
  if (found.length !== 1 || found[0].holds !== 'lists') {
    const factors = found.length && found.every((file) => file.holds !== 'lists' && holdsFactors(file));
    return { kind: factors ? 'model' : 'dataset' };
  }
  const { table } = found[0];
  const kind = table.sample.length ? kindOfRows(table, open) : 'dataset';
  return kind === 'either' ? { kind, file: excerptOf(table) } : { kind };
}
