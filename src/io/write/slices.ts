import { observations, type Dataset } from '../../core/data/dataset';
import { isHeldOut, isKnown, validation } from '../../core/data/split';
import type { DataTable } from './table';

/** The slices that a model trained elsewhere needs, and which rows are in each. */
export const sliceFiles = {
  train: (part: number) => isKnown(part, 'test'),
  fit: (part: number) => isKnown(part, validation),
  validation: (part: number) => isHeldOut(part, validation),
  test: (part: number) => isHeldOut(part, 'test'),
};

export type SliceName = keyof typeof sliceFiles;

/** A slice with the file's own ids and values. */
export function sliceTable(dataset: Dataset, parts: Uint8Array, name: SliceName): DataTable {
  const { userIds, itemIds, scale } = dataset;
  const table = observations(dataset);
  const rows: DataTable['rows'] = [];
  userIds.forEach((id, user) => {
    for (let row = table.offsets[user]; row < table.offsets[user + 1]; row++) {
      if (!sliceFiles[name](parts[row])) continue;
      // Seven digits are all that a 32-bit float holds.
      const value = Number.isInteger(table.value[row])
        ? table.value[row]
        : Number(table.value[row].toPrecision(7));
      const item = itemIds[table.item[row]];
      rows.push('other' in table ? [id, item, itemIds[table.other[row]], value] : [id, item, value]);
    }
  });
  const value = scale.feedback === 'counts' ? 'count' : 'rating';
  return {
    columns: 'other' in table ? ['user', 'item1', 'item2', 'outcome'] : ['user', 'item', value],
    rows,
  };
}
