import { Refusal } from '../../../core/refusal';
import type { Grid } from './grid';
import { recordGrid, type Fields } from './records';
import type { FileSource } from '../files/sources';
import { firstLines, linesOf } from './text';

/** A string, a whole number too long for `JSON.parse` to keep its digits, or what Python writes for no number. */
const token = /"(?:[^"\\]|\\.)*"|(?<![\d.])(-?\d{16,}(?![\d.eE])|NaN|-?Infinity)/g;

function parsed(text: string): Fields | undefined {
  const exact = /\d{16}|NaN|Infinity/.test(text)
    ? text.replace(token, (all, bare) => (bare ? `"${bare}"` : all))
    : text;
  try {
    return exact.trimStart().startsWith('{') ? (JSON.parse(exact) as Fields) : undefined;
  } catch {
    return undefined;
  }
}

export async function jsonLinesGrid(source: FileSource): Promise<Grid> {
  const recordOf = (text: string, line: number) => {
    const record = parsed(text);
    if (record) return record;
    throw new Refusal(
      `${source.path}, line ${line} is not a whole JSON record. ${line > 1 && text.startsWith('{') && !text.trimEnd().endsWith('}') ? 'It is cut short.' : 'JSON is read as JSON Lines, with one {…} on each line.'}`,
    );
  };
  const first = (await firstLines(source)).flatMap((text, at) =>
    text.trim() ? [recordOf(text, at + 1)] : [],
  );
  // A field may begin late in the file, so one line in a hundred is looked at first.
  const fields = new Set(first.flatMap(Object.keys));
  for await (const lines of linesOf(source))
    for (let at = lines.length - 1; at >= 0; at -= 100) {
      const late = Object.keys(parsed(lines[at]) ?? {}).filter((name) => !fields.has(name));
      for (const name of late) fields.add(name);
      Object.assign(first[0], Object.fromEntries(late.map((name) => [name, null])));
    }
  return recordGrid(first, async (visit, advance) => {
    let line = 0;
    for await (const lines of linesOf(source, undefined, advance))
      for (const text of lines) {
        line++;
        if (text.trim()) visit(recordOf(text, line), line);
      }
  });
}
