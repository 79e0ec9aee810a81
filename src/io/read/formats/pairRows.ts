import { Refusal } from '../../../core/refusal';
import { plainHeading, type Columns } from '../columns';
import { columnsOf, headingOf } from '../doubts/evidence';
import { idReader, isBlank, numberReader } from '../tables/numbers';
import type { ReadOptions } from '../options';
import { Unsettled } from '../doubts/question';
import { sampleColumn, type Table } from '../tables/table';
import { eachRecord, lacksId, type Format, type Sink } from './format';
import { rowTimes } from './ratingRows';

const tie = /^(tie|tied|draw|equal|same|both|=)($|[ _(])/i;

/** A row for each comparison: winner and loser, or two items and something that says which won. */
export const pairRows: Format = (table, options) => {
  const { user, item1, item2, winner, loser, outcome, margin, rating, time, control } = columnsOf(
    table,
    options,
  );
  const sides = item1 !== undefined && item2 !== undefined;
  const [first, second] = sides ? [item1, item2] : [winner, loser];
  if (user === undefined || first === undefined || second === undefined) return undefined;
  const verdict = Object.entries({ outcome, margin, ...(sides && { rating, winner }) }).find(
    ([, at]) => at !== undefined,
  );
  const columns: Columns = { user, ...(sides ? { item1, item2 } : { winner, loser }), time, control };
  if (verdict) Object.assign(columns, { [verdict[0]]: verdict[1] });
  const at = verdict?.[1];

  const read = async (sink: Sink) => {
    const [userOf, firstOf, secondOf] = [user, first, second].map((column) =>
      idReader(sampleColumn(table, column)),
    );
    const timeOf = rowTimes(table, time, options);
    let judge: (cells: string[]) => number | undefined = () => 1;
    if (at === undefined) {
      if (sides && !options.flip)
        sink.note('No column says which item won, so the first is taken as preferred.');
    } else if (at === winner) {
      // The winner is one of the row's items, or else names its side: by heading, letter or place.
      const sideOf = (column: number, words: RegExp) => (text: string) =>
        words.test(text) || (text !== '' && plainHeading(text) === headingOf(table, column));
      const [isFirst, isSecond] = [sideOf(first, /^(a|left|first)$/i), sideOf(second, /^(b|right|second)$/i)];
      judge = ({ [at]: text, [first]: one, [second]: other }) => {
        if (text === one || text === other) return Number(text === one);
        return isFirst(text) ? 1 : isSecond(text) ? 0 : tie.test(text) ? 0.5 : undefined;
      };
    } else judge = await numericJudge(table, at, columns, options);
    await eachRecord(table, sink, (cells, line) => {
      if (control !== undefined && /^(1|1\.0|true|yes)$/i.test(cells[control]))
        return sink.skip(line, 'a control question', control);
      if (lacksId(cells, line, sink, user, first, second)) return;
      const [item, other] = [firstOf(cells[first]), secondOf(cells[second])];
      if (item === other) return sink.skip(line, 'an item is compared with itself', second);
      const value = judge(cells);
      if (value !== undefined)
        return sink.add({ user: userOf(cells[user]), item, other, value, time: timeOf(cells), line });
      sink.skip(
        line,
        isBlank(cells[at!]) ? 'no outcome' : `"${cells[at!].slice(0, 40)}" is not an outcome`,
        at,
      );
    });
  };
  return { format: 'A row for each comparison', holds: 'pairs', columns, read };
};

/** A 0 is a loss among outcomes (1, 0.5, 0) and a tie among signed scores, so the whole column is looked at first. */
async function numericJudge(table: Table, at: number, columns: Columns, options: ReadOptions) {
  const parse = numberReader(sampleColumn(table, at), table.lines ? options.decimal : '.');
  const number = (text = '') => {
    const value = parse(text);
    return value === options.missing ? undefined : value;
  };
  let [min, max] = [Infinity, -Infinity];
  await eachRecord(table, { skip() {}, advance() {} }, (cells) => {
    const value = number(cells[at]);
    if (value !== undefined) [min, max] = [Math.min(min, value), Math.max(max, value)];
  });
  const signed = 'margin' in columns || min < 0;
  if (!signed && ('outcome' in columns ? max > 1 : min !== 1 || max !== 1)) {
    const cause = `${table.source.path}: column ${at + 1} runs from ${min} to ${max}, which does not say who won.`;
    if (max <= 1) throw new Unsettled('verdict', cause);
    throw new Refusal(
      `${cause} Call it "outcome" if it has 1, 0.5 and 0 for a win, tie and loss of the first item, ` +
        'or "margin" if it is a signed score with 0 for a tie.',
    );
  }
  return (cells: string[]) => {
    const value = number(cells[at]);
    if (value === undefined) return tie.test(cells[at]) ? 0.5 : undefined;
    return (Math.sign(signed ? value : value - 0.5) + 1) / 2;
  };
}
