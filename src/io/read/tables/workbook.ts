import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { messageOf, Refusal } from '../../../core/refusal';
import { cellText } from './cellText';
import { namedColumns } from '../columns';
import type { Grid, GridRow } from './grid';
import { limits } from '../files/limits';
import { blobOf, zipMembers, type FileSource } from '../files/sources';

interface Sheet {
  name: string;
  rows: GridRow[];
}

/** By the file's stream, which its sheets share: parsing is slow, and a table is opened several times. */
const parsed = new WeakMap<FileSource['stream'], Promise<Sheet[]>>();

/** The sheet that the source names, or the longest with a user column, or the longest: a cover sheet may come first. */
export async function workbookGrid(source: FileSource): Promise<Grid> {
  if (!parsed.has(source.stream)) parsed.set(source.stream, sheetsOf(source));
  const sheets = await parsed.get(source.stream)!;
  const rows = (sheets.find(({ name }) => name === source.sheet) ?? sheets.at(0))?.rows ?? [];
  return {
    top: rows.slice(0, 1000),
    otherSheets: source.sheet ? [] : sheets.slice(1).map(({ name }) => name),
    async each(visit, advance) {
      for (const { cells, line } of rows) visit(cells, line);
      advance?.(source.size);
    },
  };
}

async function sheetsOf(source: FileSource): Promise<Sheet[]> {
  const parts: Record<string, Uint8Array> = {};
  for (const member of await zipMembers(
    { path: source.path, blob: await blobOf(source) },
    limits.wholeBytes,
  )) {
    const name = member.path.slice(source.path.length + 1);
    if (/\.(xml|rels)$/.test(name)) parts[name] = new Uint8Array(await (await blobOf(member)).arrayBuffer());
  }
  // LibreOffice writes "true" where the library looks only for "1".
  const book = new TextDecoder().decode(parts['xl/workbook.xml']);
  parts['xl/workbook.xml'] = new TextEncoder().encode(book.replace('date1904="true"', 'date1904="1"'));
  // The library would inflate a large sheet in a worker made from a blob, which the content policy forbids.
  const sheets = await readWorkbook(zipSync(parts, { level: 0 }).buffer).catch((error) => {
    throw new Refusal(`${source.path} is not a readable workbook (${messageOf(error)}).`);
  });
  const merges = mergedRanges(parts);
  const namesUser = ({ rows }: Sheet) => rows.slice(0, 30).some(({ cells }) => 'user' in namedColumns(cells));
  return sheets
    .map(({ sheet: name, data }, at) => {
      const rows = data.map((row, k) => ({ cells: row.map(cellText), line: k + 1 }));
      // A cell that is merged down a column, as pandas writes a user beside their rows, holds for each of them.
      for (const { column, from, to } of merges[at] ?? [])
        for (const { cells } of rows.slice(from, to))
          if (cells.some(Boolean)) cells[column] = rows[from - 1].cells[column] ?? '';
      return { name, rows: rows.filter(({ cells }) => cells.some(Boolean)) };
    })
    .filter(({ rows }) => rows.length)
    .sort((a, b) => Number(namesUser(b)) - Number(namesUser(a)) || b.rows.length - a.rows.length);
}

/** For each sheet, the merges within one column; rows count from 1. The library does not report them. */
function mergedRanges(parts: Record<string, Uint8Array>) {
  const xmlOf = (ending: string) =>
    new TextDecoder().decode(Object.entries(parts).find(([name]) => `/${name}`.endsWith(ending))?.[1]);
  const relations = xmlOf('/xl/_rels/workbook.xml.rels').match(/<Relationship [^>]*>/g) ?? [];
  return Array.from(xmlOf('/xl/workbook.xml').matchAll(/<(?:\w+:)?sheet [^>]*\w:id="([^"]*)"/g), ([, id]) => {
    const target = /Target="([^"]*)"/.exec(relations.find((one) => one.includes(`Id="${id}"`)) ?? '')?.[1];
    const merges = (target ? xmlOf(target) : '').matchAll(/mergeCell ref="([A-Z])(\d+):\1(\d+)"/g);
    return Array.from(merges, ([, letter, from, to]) => ({
      column: letter.charCodeAt(0) - 65,
      from: Number(from),
      to: Number(to),
    }));
  });
}
