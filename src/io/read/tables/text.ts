import Papa from 'papaparse';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../../core/numbers';
import { canonical } from './cellText';
import type { RowVisitor } from './grid';
import { limits } from '../files/limits';
import type { Separator } from '../options';
import { Unsettled } from '../doubts/question';
import { chunksOf, type FileSource } from '../files/sources';

const SAMPLE_LINES = 1000;
const MOST_LINES_IN_A_CELL = 200;

const notText = ({ path }: FileSource, encoding: string, sign = '') =>
  new Unsettled(
    'encoding',
    `${path} is not ${encoding.toUpperCase()} text${sign}. If it is text, choose its encoding.`,
  );

function decoderFor(encoding: string, fatal: boolean): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal });
  } catch {
    throw new Refusal(`"${encoding}" is not a known encoding. Try utf-8, windows-1252 or utf-16le.`);
  }
}

/** The file's lines, a batch at a time, whatever ends them. */
export async function* linesOf(
  source: FileSource,
  encoding = 'utf-8',
  advance?: (bytes: number) => void,
  fatal = true,
): AsyncGenerator<string[]> {
  const decoder = decoderFor(encoding, fatal);
  const decode = (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw notText(source, encoding);
    }
  };
  let rest = '';
  let afterReturn = false;
  for await (const bytes of chunksOf(source, advance)) {
    const text = decode(bytes);
    if (text.includes('\0')) throw notText(source, encoding, ': it holds a NUL character');
    const lines = (afterReturn ? text.replace(/^\n/, '') : text).split(
      text.includes('\r') ? /\r\n?|\n/ : '\n',
    );
    afterReturn = text.endsWith('\r');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    if (rest.length > limits.lineLength) {
      throw new Refusal(
        `${source.path} has a line of more than ${formatCount(limits.lineLength)} characters.`,
      );
    }
    yield /[\u00a0-\uffff]/.test(lines[0] + text) ? lines.map(canonical) : lines;
  }
  rest += decode();
  if (rest) yield [canonical(rest)];
}

/** The first lines, to tell the format by. Bytes that do not fit pass here, as the format may fix the encoding. */
export async function firstLines(source: FileSource, encoding?: string): Promise<string[]> {
  let sample: string[] = [];
  let length = 0;
  for await (const lines of linesOf(source, encoding, undefined, false)) {
    sample = sample.concat(lines.slice(0, SAMPLE_LINES - sample.length));
    length += lines.reduce((sum, line) => sum + line.length, 0);
    if (sample.length === SAMPLE_LINES || length > limits.lineLength) break;
  }
  return sample;
}

/** As `split`, which takes three times as long on short lines. */
function cut(text: string, separator: string): string[] {
  const cells = [];
  let from = 0;
  for (let to = text.indexOf(separator); to >= 0; to = text.indexOf(separator, from)) {
    cells.push(text.slice(from, to));
    from = to + separator.length;
  }
  cells.push(text.slice(from));
  return cells;
}

/** Drops padding, and the apostrophe that keeps a spreadsheet from running text as a formula. */
function tidy(cell: string): string {
  const text = cell.trim();
  if (text[0] === "'") return /^'[=+\-@]/.test(text) ? text.slice(1) : text;
  return text;
}

/**
 * Turns lines into rows of cells; `end` gives the line of a quote that was never closed. Lines without
 * quotes take a plain split, and so do those whose quotes only belong to the text ("Weird Al" Yankovic).
 */
function rowSplitter(separator: Separator, visit: RowVisitor) {
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n' });
  const parse = (text: string) => parser.parse(text, 0, false) as Papa.ParseResult<string[]>;
  const spaces = separator === ' ';
  const paddedQuote = new RegExp(`("[^"]*")|(?<=^|[${separator}]) +(?=")`, 'g');
  let line = 0;
  let open: { text: string; line: number } | undefined;
  const emit = (cells: string[], at: number) => {
    for (let k = 0; k < cells.length; k++) cells[k] = tidy(cells[k]);
    if (cells[0] || cells.some(Boolean)) visit(cells, at);
  };
  const split = (text: string) => (spaces ? text.trim().split(/\s+/) : cut(text, separator));
  return {
    push(next: string): void {
      line++;
      if (!open && (separator === '::' || !next.includes('"'))) return emit(split(next), line);
      const row = open ? { text: `${open.text}\n${next}`, line: open.line } : { text: next, line };
      if (line - row.line > MOST_LINES_IN_A_CELL) return;
      const text = spaces ? row.text : row.text.replace(paddedQuote, '$1');
      const standard = parse(text);
      // Spark writes a quote inside a cell as \".
      const escaped = standard.errors.length && text.includes('\\"') && parse(text.replaceAll('\\"', '""'));
      const { data, errors } = escaped && !escaped.errors.length ? escaped : standard;
      if (errors[0]?.code === 'MissingQuotes' || (open && errors.length)) {
        open = row;
        return;
      }
      open = undefined;
      emit(errors.length ? split(row.text) : spaces ? data[0].filter(Boolean) : data[0], row.line);
    },
    end: (): number | undefined => open?.line,
  };
}

export function splitLines(lines: string[], separator: Separator): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  const splitter = rowSplitter(separator, (cells, line) => rows.push({ cells, line }));
  for (const line of lines) splitter.push(line);
  return rows;
}

export async function eachTextRow(
  source: FileSource,
  separator: Separator,
  encoding: string | undefined,
  visit: RowVisitor,
  advance?: (bytes: number) => void,
): Promise<void> {
  const splitter = rowSplitter(separator, visit);
  for await (const lines of linesOf(source, encoding, advance)) for (const line of lines) splitter.push(line);
  const unclosed = splitter.end();
  if (unclosed) throw new Refusal(`${source.path}, line ${unclosed}: a quote is opened and never closed.`);
}
