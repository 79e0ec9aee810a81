import readWorkbook from 'read-excel-file/universal';
import { messageOf, Refusal } from '../../core/refusal';
import { cellText } from './cellText';
import { namedColumns } from './columns';
import { limits } from './limits';
import { blobOf, zipMembers, type Source } from './sources';
import type { Grid, Row } from './grid';

/** The longest sheet that names a user column, or else the longest: a cover sheet may come first. */
export async function workbookGrid(source: Source): Promise<Grid> {
  const blob = await blobOf(source);
  await zipMembers({ path: source.path, blob }, limits.wholeBytes);
  const sheets = await readWorkbook(await blob.arrayBuffer()).catch((error) => {
    throw new Refusal(`${source.path} is not a readable workbook (${messageOf(error)}).`);
  });
  const namesUser = (rows: Row[]) => rows.slice(0, 30).some(({ cells }) => 'user' in namedColumns(cells));
  const [rows = []] = sheets
    .map(({ data }) => data.map((row, at) => ({ cells: row.map(cellText), line: at + 1 })))
    .map((all) => all.filter(({ cells }) => cells.some(Boolean)))
    .sort((a, b) => Number(namesUser(b)) - Number(namesUser(a)) || b.length - a.length);
  return {
    top: rows.slice(0, 1000),
    async each(visit, advance) {
      for (const { cells, line } of rows) visit(cells, line);
      advance?.(source.size);
    },
  };
}
