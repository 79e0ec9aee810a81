import { Refusal } from '../../core/refusal';
import type { Grid } from './grid';
import { recordGrid, type Fields } from './records';
import type { Source } from './sources';
import { firstLines, linesOf } from './text';

/** A string, or a whole number that is too long for `JSON.parse` to keep its digits. */
const longNumber = /"(?:[^"\\]|\\.)*"|(?<![\d.])(-?\d{16,})(?![\d.e])/gi;

function parsed(text: string): Fields | undefined {
  const exact = /\d{16}/.test(text)
    ? text.replace(longNumber, (all, digits) => (digits ? `"${digits}"` : all))
    : text;
  try {
    return exact.trimStart().startsWith('{') ? (JSON.parse(exact) as Fields) : undefined;
  } catch {
    return undefined;
  }
}

export async function jsonLinesGrid(source: Source): Promise<Grid> {
  const recordOf = (text: string, line: number) => {
    const record = parsed(text);
    if (record) return record;
    throw new Refusal(
      `${source.path}, line ${line} is not a whole JSON record. JSON is read as JSON Lines, with one {…} on each line.`,
    );
  };
  const first = (await firstLines(source)).flatMap((text, at) =>
    text.trim() ? [recordOf(text, at + 1)] : [],
  );
  return recordGrid(first, async (visit, advance) => {
    let line = 0;
    for await (const lines of linesOf(source, undefined, advance))
      for (const text of lines) {
        line++;
        if (text.trim()) visit(recordOf(text, line), line);
      }
  });
}
