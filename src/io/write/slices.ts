import { observations, type Dataset } from '../../core/data/dataset';
import { isHeldOut, isKnown, validation } from '../../core/data/split';
import { asWritten } from './float32';
import { toCsv, type DataTable } from './table';

/** The slices that a model trained elsewhere needs, and which rows are in each. */
const sliceFiles = {
  train: (part: number) => isKnown(part, 'test'),
  fit: (part: number) => isKnown(part, validation),
  validation: (part: number) => isHeldOut(part, validation),
  test: (part: number) => isHeldOut(part, 'test'),
};

export type SliceName = keyof typeof sliceFiles;

export const sliceNames = Object.keys(sliceFiles) as SliceName[];

const PIECE_ROWS = 20_000;

/** A slice as CSV with the file's own ids and values, in pieces, as it may have millions of rows. */
export function* sliceCsv(dataset: Dataset, parts: Uint8Array, name: SliceName): Generator<string> {
  const { userIds, itemIds, scale } = dataset;
  const table = observations(dataset);
  const valueName = scale.feedback === 'counts' ? 'count' : 'rating';
  const columns = 'other' in table ? ['user', 'item1', 'item2', 'outcome'] : ['user', 'item', valueName];
  const header = toCsv({ columns, rows: [] });
  yield header;
  const rows: DataTable['rows'] = [];
  const piece = () => toCsv({ columns, rows: rows.splice(0) }).slice(header.length);
  for (const [user, id] of userIds.entries()) {
    for (let row = table.offsets[user]; row < table.offsets[user + 1]; row++) {
      if (!sliceFiles[name](parts[row])) continue;
      const [item, value] = [itemIds[table.item[row]], asWritten(table.value[row])];
      rows.push('other' in table ? [id, item, itemIds[table.other[row]], value] : [id, item, value]);
    }
    if (rows.length >= PIECE_ROWS) yield piece();
  }
  yield piece();
}
