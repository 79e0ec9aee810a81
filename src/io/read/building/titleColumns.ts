import { pathOf, type Entry } from '../files/entry';
import { baseName } from '../files/inputFile';
import type { ReadOptions } from '../options';
import { idReader } from '../tables/numbers';
import { openTable, sampleColumn } from '../tables/table';

/** Reads titles from the columns that the user names. Attributes that the file is known to hold are still read. */
export function nameTitleColumns(entries: Entry[], { titles }: ReadOptions): void {
  const entry = entries.find((one) => baseName(pathOf(one)) === titles?.file);
  if (!titles || !entry?.table) return;
  const { table, labels: known } = entry;
  const idOf = idReader(sampleColumn(table, titles.id));
  entry.labels = {
    use: 'titles',
    encoding: known?.encoding,
    async read(labels, encoding, itemIds) {
      await known?.read({ ...labels, titles: new Map() }, encoding, itemIds);
      const whole = await openTable(table.source, { encoding });
      await whole.each((cells) => labels.titles.set(idOf(cells[titles.id] ?? ''), cells[titles.title] ?? ''));
    },
  };
  Object.assign(entry, { use: 'titles', reading: undefined, reason: undefined, failure: undefined });
}
