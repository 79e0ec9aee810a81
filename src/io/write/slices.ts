import { observations, type Dataset } from '../../core/data/dataset';
import { eventsOf } from '../../core/data/events';
import { isHeldOut, isKnown, validation } from '../../core/data/split';
import type { DataTable } from '../../core/dataTable';
import { asWritten } from './float32';
import { toCsv } from './table';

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

const writeTime = (seconds: number) =>
  Number.isInteger(seconds) ? seconds : new Date(1000 * seconds).toISOString();

/** A slice's events as CSV with the file's own ids, values, kinds and times, in pieces, as there may be millions. */
export function* sliceCsv(dataset: Dataset, parts: Uint8Array, name: SliceName): Generator<string> {
  const { userIds, itemIds, scale } = dataset;
  const table = observations(dataset);
  const { offsets, value, time, kind, kinds } = eventsOf(dataset);
  const valueName = scale.feedback === 'counts' ? 'count' : kind ? 'quantity' : 'rating';
  const columns = 'other' in table ? ['user', 'item1', 'item2', 'outcome'] : ['user', 'item', valueName];
  if (kind) columns.push('event');
  if (time) columns.push('timestamp');
  const header = toCsv({ columns, rows: [] });
  yield header;
  const rows: DataTable['rows'] = [];
  const piece = () => toCsv({ columns, rows: rows.splice(0) }).slice(header.length);
  for (const [user, id] of userIds.entries()) {
    for (let row = table.offsets[user]; row < table.offsets[user + 1]; row++) {
      const ids = [id, itemIds[table.item[row]], ...('other' in table ? [itemIds[table.other[row]]] : [])];
      for (let event = offsets[row]; event < offsets[row + 1]; event++) {
        if (!sliceFiles[name](parts[event])) continue;
        rows.push([
          ...ids,
          asWritten(value[event]),
          ...(kind ? [kinds[kind[event]]] : []),
          ...(time ? [writeTime(time[event])] : []),
        ]);
      }
    }
    if (rows.length >= PIECE_ROWS) yield piece();
  }
  yield piece();
}
