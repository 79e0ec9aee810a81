import { headingOf, isKey } from '../doubts/evidence';
import { namedColumns } from '../columns';
import { idReader, isNoId } from '../tables/numbers';
import { sampleColumn, type Table } from '../tables/table';
import { lacksId, type Format, type Sink } from './format';

export const LISTS_FORMAT = 'A list of items for each user';

/** `[3, 7]`, `['a', 'b']`, `a|b` or `3 7`. */
function itemsIn(cell: string): string[] {
  const list = cell.replace(/^\[|\]$/g, '');
  return list
    .split(/[,;|]/.test(list) ? /[,;|]/ : ' ')
    .map((item) => item.trim().replace(/^(['"])(.*)\1$/, '$2'));
}

/** Rows of all lengths with a new user in each; unlike a matrix's rows, they do not repeat their values. */
function isRagged(table: Table): boolean {
  const rows = table.sample.map((cells) => cells.slice(1).filter(Boolean));
  const usual = rows.filter(({ length }) => length === table.width - 1);
  return (
    !table.header &&
    new Set(rows.map(({ length }) => length)).size > 2 &&
    usual.length < 0.6 * rows.length &&
    isKey(table, 0) &&
    table.sample.every((cells) => cells.findLastIndex(Boolean) + 1 === cells.filter(Boolean).length) &&
    rows.every((cells) => cells.every((cell) => /^\S*\d\S*$/.test(cell))) &&
    rows.flatMap((cells) => [...new Set(cells)]).length > 0.8 * rows.flat().length
  );
}

/** A user and then their items, each in a cell of its own or all in one. */
export const itemLists: Format = (table, { layout }) => {
  const { user = 0, item } = namedColumns(table.header ?? []);
  const named = table.header?.findIndex((_, at) =>
    /^((item|product|movie)(s|ids|(id)?list)|history|sequence|basket)$/.test(headingOf(table, at)),
  );
  const packed =
    table.width === 2 &&
    (layout ||
      sampleColumn(table, 1).filter((cell) => /^\[?\d+([,;| ] ?\d+){2,}\]?$/.test(cell)).length >
        table.sample.length / 2);
  const at =
    named !== undefined && named > user && item === undefined && table.width === 2
      ? named
      : packed
        ? 1 - user
        : undefined;
  if (!layout && at === undefined && !isRagged(table)) return undefined;
  const read = async (sink: Sink) => {
    const userOf = idReader(sampleColumn(table, user));
    sink.note('Each row is read as a user and the items that they liked.');
    const visit = (cells: string[], line: number) => {
      if (lacksId(cells, line, sink, user)) return;
      const items = at === undefined ? cells.slice(user + 1) : itemsIn(cells[at] ?? '');
      for (const id of items) if (!isNoId(id)) sink.add({ user: userOf(cells[user]), item: id, value: 1 });
    };
    // A short list at the top is no title.
    for (const { cells, line } of table.header ? [] : table.above)
      if (/\d/.test(cells[0])) visit(cells, line);
    await table.each(visit, sink.advance);
  };
  return { format: LISTS_FORMAT, holds: 'likes', columns: { user }, read };
};
