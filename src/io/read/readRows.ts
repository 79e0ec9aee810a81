import type { Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { noLabels } from './building/attributes';
import { hasRoles, rolesOf } from './columns';
import { pathOf, type Entry } from './files/entry';
import { readingOf } from './formats';
import type { Sink } from './formats/format';
import type { ReadOptions } from './options';
import type { SkipCause, SkippedRow } from './report';
import { RowStore, type DataRow } from './building/rowStore';
import type { FileSource } from './files/sources';
import { openTable } from './tables/table';

const SKIPPED_SHOWN = 20;

/** A part with the first part's headings has its roles too, whatever its own few rows suggest. */
async function readingOfPart(source: FileSource, { table: first, reading, options = {} }: Entry) {
  const table = await openTable(source, options);
  const alike = reading && table.width === first?.width && String(table.header) === String(first.header);
  const inRows = alike && hasRoles(reading.columns);
  return readingOf(table, inRows ? { columns: rolesOf(reading.columns, table.header), ...options } : options);
}

/** Streams the data and test files into one store, and keeps account of what their formats report. */
export async function readRows(entries: Entry[], options: ReadOptions, progress: Progress) {
  const wanted = entries.filter(({ use }) => use === 'data' || use === 'test');
  const bytes = wanted.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  const result = {
    store: new RowStore(options.sampleSeed),
    labels: noLabels(),
    notes: new Set<string>(),
    skipped: 0,
    skippedRows: [] as SkippedRow[],
    skipCauses: new Map<string, SkipCause>(),
    comparison: undefined as DataRow | undefined,
  };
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
          const row = { path, line, column: column === undefined ? column : column + 1, reason };
          if (result.skipped++ < SKIPPED_SHOWN) result.skippedRows.push(row);
          const cause = `${column} ${reason.replace(/ ?\(?".*"\)?|-?\d[\d.]*/g, '')}`;
          if (!result.skipCauses.has(cause)) result.skipCauses.set(cause, { ...row, count: 0 });
          result.skipCauses.get(cause)!.count++;
        },
        labels: result.labels,
        note: (text) => result.notes.add(text),
        keeps: (user, rows) => result.store.keeps(user, rows),
        nextUser: () => String(++unnamedUsers[use]),
        advance: (count) => progress(Math.min(1, (done += count) / bytes)),
      };
      const reading = source === entry.parts[0] ? entry.reading : await readingOfPart(source, entry);
      if (!reading || reading.format !== entry.reading?.format)
        throw new Refusal(`${path} is not laid out like ${pathOf(entry)}.`);
      await reading.read(sink);
    }
  }
  return result;
}
