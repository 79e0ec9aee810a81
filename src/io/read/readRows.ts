import type { Progress } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { isKnownKind, isPurchase, isReturn } from '../../core/data/kinds';
import { clean } from './building/cleaning';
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

/** Files such as `views.csv` and `purchases.csv` each hold the kind of event that they are named after. */
function kindsByName(entries: Entry[]): string[] {
  const kinds = entries.map(({ parts }) =>
    parts[0].name.replace(/(\.[a-z]+)+$/, '').replace(/^[\W\d_]+|[\W\d_]+$/g, ''),
  );
  const lacksKind = ({ reading }: Entry) => reading?.holds === 'likes' && reading.columns.kind === undefined;
  return kinds.every((kind) => isKnownKind(kind) || isReturn(kind)) &&
    !kinds.every(isPurchase) &&
    new Set(kinds).size > 1 &&
    entries.every(lacksKind)
    ? kinds
    : [];
}

/** Streams the data and test files into one store, and keeps account of what their formats report. */
export async function readRows(entries: Entry[], options: ReadOptions, progress: Progress) {
  const wanted = entries.filter(({ use }) => use === 'data' || use === 'test');
  const bytes = wanted.flatMap(({ parts }) => parts).reduce((sum, { size }) => sum + size, 0);
  const result = {
    store: new RowStore(options.sampleSeed),
    labels: noLabels(),
    returns: [] as DataRow[],
    notes: new Set<string>(),
    skipped: 0,
    skippedRows: [] as SkippedRow[],
    skipCauses: new Map<string, SkipCause>(),
    comparison: undefined as DataRow | undefined,
  };
  let done = 0;
  const unnamedUsers = { data: 0, test: 0 };
  const kinds = kindsByName(wanted);
  /** Each file, with the lines that were read before it. */
  const starts: { path: string; before: number }[] = [];
  let lines = 0;
  const skip = (row: SkippedRow) => {
    if (result.skipped++ < SKIPPED_SHOWN) result.skippedRows.push(row);
    const cause = `${row.column} ${row.reason.replace(/ ?\(?".*"\)?|-?\d[\d.]*/g, '')}`;
    if (!result.skipCauses.has(cause)) result.skipCauses.set(cause, { ...row, count: 0 });
    result.skipCauses.get(cause)!.count++;
  };
  for (const [at, entry] of wanted.entries()) {
    const use = entry.use === 'test' ? 'test' : 'data';
    for (const source of entry.parts) {
      const { path } = source;
      const before = lines;
      starts.push({ path, before });
      const sink: Sink = {
        add(row) {
          if (row.other !== undefined) {
            if (options.flip) row.value = 1 - row.value;
            result.comparison ??= row;
          }
          if (use === 'test') row.test = true;
          row.line = lines = row.line ? before + row.line : lines + 1;
          if (kinds.length) row.kind = kinds[at];
          if (kinds.length && isReturn(kinds[at])) {
            sink.takeBack(row);
            sink.skip(row.line - before, 'a return is no sign of interest');
          } else result.store.add(row);
        },
        takeBack: (row) => result.returns.push(row),
        skip: (line, reason, column, dirt) =>
          skip({ path, line, column: column === undefined ? column : column + 1, reason, dirt }),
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
  result.store.trim();
  const sampled = result.store.offered > result.store.length;
  clean(result, options, (row, reason, dirt) => {
    const line = result.store.columns.line[row];
    const { path, before } = starts.findLast((start) => start.before < line)!;
    skip({ path, line: line - before, reason, dirt });
  });
  return { ...result, sampled };
}
