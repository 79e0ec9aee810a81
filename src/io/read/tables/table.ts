import { Refusal } from '../../../core/refusal';
import { namedColumns } from '../columns';
import { partitionsOf } from '../files/fileNames';
import type { Grid, GridRow } from './grid';
import type { InputFile } from '../files/inputFile';
import { isBlank, isNumeric } from './numbers';
import { separators, type ReadOptions, type Separator } from '../options';
import { unpack, type FileSource } from '../files/sources';
import { eachTextRow, firstLines, splitLines } from './text';

export type { GridRow };

/** A grid whose title rows and header have been told from its data. `each` visits the data alone. */
export interface Table extends Grid {
  source: FileSource;
  /** Rows above the table, such as a title. */
  above: GridRow[];
  header?: string[];
  width: number;
  sample: string[][];
}

export type Dialect = Pick<ReadOptions, 'separator' | 'header' | 'encoding' | 'where'>;

/** Kinds of file that are not delimited text. Their libraries load when one turns up. */
const typedGrids = [
  { name: /\.(jsonl?|ndjson)$/, load: async () => (await import('./jsonLines')).jsonLinesGrid },
  { name: /\.xlsx$/, load: async () => (await import('./workbook')).workbookGrid },
  {
    name: /\.(parquet|pq)(\.(gzip|snappy|zstd|brotli|lz4))?$/,
    load: async () => (await import('./parquet')).parquetGrid,
  },
];

const unsupported =
  /\.(xls|ods|numbers|tar|tgz|bz2|xz|7z|rar|zst|zip|npy|npz|pkl|pdf|docx?|png|jpe?g|html?|xml|tangency)$/;
const pandasIndex = /^(__index_level_0__|Unnamed: 0)$/;
const HEADER_WITHIN = 30;

export async function openTable(source: FileSource, dialect: Dialect = {}): Promise<Table> {
  const kind = unsupported.exec(source.name)?.[0];
  if (kind) {
    throw new Refusal(
      `${source.path}: ${kind} files cannot be read here. Use delimited text, JSON Lines, .xlsx or Parquet.`,
    );
  }
  const typed = typedGrids.find(({ name }) => name.test(source.name));
  const grid = typed ? await (await typed.load())(source) : await textGrid(source, dialect);
  const { top } = grid;
  if (!top[0]?.cells.length) throw new Refusal(`${source.path} is empty.`);
  const named = grid.headed ? 0 : dialect.header === false ? -1 : namedRow(top);
  const start = named >= 0 ? named : (matrixMarketStart(source, grid) ?? firstFullRow(top));
  const headed = grid.headed ?? dialect.header ?? (named >= 0 || headsNumbers(top.slice(start)));
  const data = top.slice(headed ? start + 1 : start);
  const firstLine = top[start].line + (headed ? 1 : 0);
  const table = withPartitions({
    ...grid,
    source,
    above: top.slice(0, start),
    header: headed ? top[start].cells.map((name) => (pandasIndex.test(name) ? '' : name)) : undefined,
    width: headed ? top[start].cells.length : usualWidth(data),
    sample: data.map((row) => row.cells),
    each: (visit, advance) =>
      grid.each((cells, line) => {
        if (line < firstLine) return;
        try {
          visit(cells, line);
        } catch (error) {
          if (error instanceof Refusal) error.message = `${source.path}, line ${line}: ${error.message}`;
          throw error;
        }
      }, advance),
  });
  const [, heading, value] = /^(.*?)=(.*)/s.exec(dialect.where ?? '') ?? [];
  const at = table.header?.indexOf(heading) ?? -1;
  if (at < 0 || value === '*') return table;
  return {
    ...table,
    each: (visit, advance) => table.each((cells, line) => cells[at] === value && visit(cells, line), advance),
  };
}

/** A folder such as `rating=5` holds a column that its files leave out. */
function withPartitions(table: Table): Table {
  const { header, sample, source, width } = table;
  const added = partitionsOf(source).filter(([name]) => header && !header.includes(name));
  if (!header || !added.length) return table;
  const values = added.map(([, value]) => value);
  const widen = (cells: string[]) => [
    ...header.map((_, at) => cells[at] ?? ''),
    ...values,
    ...cells.slice(width),
  ];
  return {
    ...table,
    header: [...header, ...added.map(([name]) => name)],
    width: width + added.length,
    sample: sample.map(widen),
    each: (visit, advance) => table.each((cells, line) => visit(widen(cells), line), advance),
  };
}

/** A Matrix Market file has comments and then a line of sizes above its entries. */
function matrixMarketStart({ path }: FileSource, { lines, top }: Grid): number | undefined {
  if (!lines?.[0].startsWith('%%MatrixMarket')) return undefined;
  const start = top.findIndex(({ cells }) => !cells[0].startsWith('%')) + 1;
  if (/coordinate (integer|real|pattern) general/i.test(lines[0]) && start < top.length) return start;
  throw new Refusal(
    `${path}: of Matrix Market files, only general ones that list their entries can be read.`,
  );
}

export const sampleColumn = ({ sample }: Table, at: number): string[] =>
  sample.map((cells) => cells[at] ?? '');

/** Every row of one small file (delimited text, .xlsx or Parquet, packed or not), title rows and header included. */
export async function readRows(file: InputFile, dialect: Dialect = {}): Promise<GridRow[]> {
  const sources = await unpack([file]);
  if (sources.length !== 1)
    throw new Refusal(`${file.path} holds ${sources.length} files; open one of them.`);
  const table = await openTable(sources[0], dialect);
  const rows = table.top.slice(0, table.top.length - table.sample.length);
  await table.each((cells, line) => rows.push({ cells, line }));
  return rows;
}

async function textGrid(source: FileSource, dialect: Dialect): Promise<Grid> {
  const lines = await firstLines(source, dialect.encoding);
  const separator = dialect.separator ?? findSeparator(lines.filter((line) => line.trim()).slice(0, 100));
  return {
    lines,
    separator,
    top: splitLines(lines, separator),
    each: (visit, advance) => eachTextRow(source, separator, dialect.encoding, visit, advance),
  };
}

/** The one that reveals known headings, or else the first that most lines have: `u;a;3,5` has a decimal comma. */
function findSeparator(lines: string[]): Separator {
  const tries = (Object.keys(separators) as Separator[]).map((separator) => {
    const rows = splitLines(lines, separator);
    const divides = 2 * rows.filter(({ cells }) => cells.length > 1).length >= Math.max(1, rows.length);
    const at = namedRow(rows);
    // Spaces also cut a heading such as "Film A" into words that may name a role.
    const named = at >= 0 && (separator !== ' ' || rows[at].cells.length <= usualWidth(rows));
    return { separator, divides, named };
  });
  const first = tries.find(({ divides }) => divides)?.separator ?? ',';
  const spaced = first === ',' && lines.every((line) => /^([^\s,]+ +){2}-?\d+(,\d+)?( [^,]*)?$/.test(line));
  const named = tries.find((one) => one.divides && one.named);
  return spaced ? ' ' : (named?.separator ?? first);
}

function usualWidth(rows: GridRow[]): number {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  return widths[widths.length >> 1];
}

/** The first row that names two roles and holds no number. */
function namedRow(rows: GridRow[]): number {
  const width = usualWidth(rows);
  return rows
    .slice(0, HEADER_WITHIN)
    .findIndex(
      ({ cells }) =>
        cells.length >= Math.min(3, width - 1) &&
        Object.keys(namedColumns(cells)).length >= 2 &&
        !cells.some(isNumeric),
    );
}

/** The first row that is no title or comment: it is as wide as the rest, or holds nothing but numbers. */
function firstFullRow(rows: GridRow[]): number {
  const width = usualWidth(rows);
  const full = ({ cells }: GridRow) =>
    cells.length > 1 &&
    !/^[#%] /.test(cells.join(' ')) &&
    ((cells.length >= width && cells.filter(Boolean).length > 1) || cells.filter(Boolean).every(isNumeric));
  return Math.max(0, rows.slice(0, HEADER_WITHIN).findIndex(full));
}

/** Whether the first row has a word above a column of numbers, or begins as a matrix's header does. */
function headsNumbers([{ cells: first }, ...rest]: GridRow[]): boolean {
  const below = (at: number) =>
    rest
      .slice(0, 50)
      .map(({ cells }) => cells[at] ?? '')
      .filter((cell) => !isBlank(cell));
  if (/^(id|(user|item|movie)[ _]?(id)?)$/i.test(first[0])) return true;
  if (first.some((cell) => /[ _-](id|ID|Id)$|^[A-Za-z][a-z]+I[dD]$/.test(cell)) && !first.some(isNumeric))
    return true;
  if (first[0] === '' && new Set(first).size === first.length && below(0).length > 0) return true;
  if ([0, 1].some((at) => below(at).includes(first[at]))) return false;
  // An id may be a word among numbers (007X), so beside a number only a word past the two ids counts.
  const isWord = first.some(isNumeric)
    ? (cell: string, at: number) => at >= 2 && !/\d/.test(cell)
    : () => true;
  const holdsNumbers = (cells: string[]) => cells.filter(isNumeric).length > cells.length / 2;
  return first.slice(0, 50).some((cell, at) => !isBlank(cell) && isWord(cell, at) && holdsNumbers(below(at)));
}
