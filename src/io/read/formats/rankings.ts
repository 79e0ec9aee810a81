import { sum } from 'd3';
import { seeded } from '../../../core/random';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../../core/numbers';
import { namedColumns } from '../columns';
import { countsRows } from '../doubts/evidence';
import { limits } from '../files/limits';
import type { ReadOptions } from '../options';
import type { Table } from '../tables/table';
import { linesOf } from '../tables/text';
import { eachRecord, type Format, type Sink } from './format';

const rankingLine = /^(\d+)\s*:((?:[\s,]*(?:\d+\b|\{[\d\s,]*\}))+)\s*$/;

/** PrefLib's orders: `count: a,b,{c,d}`, best first, with ties in braces. Items left out are not compared. */
export const preflib: Format = ({ source, lines }, options) => {
  if (!/\.[st]o[ci]$/.test(source.name) && !lines?.some((line) => /^# DATA TYPE: [st]o[ci]/.test(line)))
    return undefined;
  const read = async (sink: Sink) => {
    const rankings: { count: number; places: string[][] }[] = [];
    let [line, voters, pairs] = [0, 0, 0];
    for await (const batch of linesOf(source, options.encoding, sink.advance)) {
      for (const text of batch.map((one) => one.trim())) {
        line++;
        const name = /^# ALTERNATIVE NAME (\d+):(.*)/.exec(text);
        if (name) sink.labels.titles.set(name[1], name[2].trim());
        if (!text || text.startsWith('#')) continue;
        const [, count, order] = rankingLine.exec(text) ?? [];
        const places = order?.match(/\{.*?\}|\d+/g)?.map((place) => place.match(/\d+/g) ?? []) ?? [];
        const items = places.flat();
        if (!order) sink.skip(line, 'not a ranking like "2: 1,3,{2,4}"');
        else if (new Set(items).size < items.length) sink.skip(line, 'an item is ranked twice');
        else if (items.length < 2) sink.skip(line, 'a ranking of one item compares nothing');
        else {
          rankings.push({ count: Number(count), places });
          voters += Number(count);
          pairs += Number(count) * pairCount(items.length);
        }
      }
    }
    if (voters > limits.voters)
      throw new Refusal(
        `${source.path} has ${formatCount(voters)} voters, and the limit is ${formatCount(limits.voters)}.`,
      );
    for (const { count, places } of rankings)
      for (let voter = 0; voter < count; voter++)
        addPairs(sink.nextUser(), places, pairs > MOST_VISITED, options, sink);
  };
  return { format: 'PrefLib rankings', holds: 'pairs', columns: {}, read };
};

/** The leading columns that number the rows or never change, such as SUSHI's length of the ranking. */
function firstRanked(table: Table): number {
  const rows = table.sample.filter(({ length }) => length === table.width);
  const isItem = (_: string, at: number) =>
    rows.some((cells) => cells[at] !== rows[0][at]) && (at > 0 || !countsRows(rows.map(([id]) => id)));
  return Math.max(0, rows[0]?.findIndex(isItem) ?? 0);
}

export function rankedCells(table: Table): string[][] {
  const from = firstRanked(table);
  return table.sample.filter(({ length }) => length === table.width).map((cells) => cells.slice(from));
}

/** A row for each voter, with their items best first. Only the user can say that a file is of this kind. */
export const rankingRows: Format = (table, options) => {
  const { user } = namedColumns(table.header ?? []);
  const from = user === undefined ? firstRanked(table) : user + 1;
  const read = (sink: Sink) => {
    if (user === undefined)
      sink.note(`The rankings begin in column ${from + 1}, and users are numbered by row.`);
    return eachRecord(table, sink, (cells, line) => {
      const items = cells.slice(from).filter(Boolean);
      if (new Set(items).size < items.length) return sink.skip(line, 'an item is ranked twice');
      addPairs(
        user === undefined ? sink.nextUser() : cells[user],
        items.map((item) => [item]),
        true,
        options,
        sink,
      );
    });
  };
  return { format: 'A ranking in each row', holds: 'pairs', columns: { user }, read };
};

const pairCount = (items: number) => (items * (items - 1)) / 2;

/** Past this many comparisons in a file, visiting each to sample them takes too long, and they are drawn. */
const MOST_VISITED = 100_000_000;

/** Adds a ranking's comparisons, or a sample in which each has the same chance. */
function addPairs(
  user: string,
  places: string[][],
  draw: boolean,
  { sampleSeed = 1 }: ReadOptions,
  sink: Sink,
): void {
  const length = sum(places, (items) => items.length);
  let left = pairCount(length);
  let wanted = Math.min(left, limits.pairsPerRanking);
  if (!sink.keeps(user, wanted)) return;
  const ranked = places.flatMap((items, place) => items.map((item) => ({ item, place })));
  const add = (at: number, next: number) =>
    sink.add({
      user,
      item: ranked[at].item,
      other: ranked[next].item,
      value: ranked[at].place === ranked[next].place ? 0.5 : 1,
    });
  const rng = wanted < left ? seeded(sampleSeed, 'ranking', user) : undefined;
  if (rng)
    sink.note(
      `Each long ranking gives a seeded sample of ${formatCount(limits.pairsPerRanking)} comparisons.`,
    );
  if (rng && draw && left > 2 * wanted) {
    for (const drawn = new Set<number>(); drawn.size < wanted;) {
      const [one, other] = [Math.floor(rng.float() * length), Math.floor(rng.float() * length)];
      const [at, next] = one < other ? [one, other] : [other, one];
      if (at < next && drawn.size < drawn.add(at * length + next).size) add(at, next);
    }
    return;
  }
  // Selection sampling (Knuth's Algorithm S).
  for (let at = 0; at < length; at++) {
    for (let next = at + 1; next < length; next++, left--) {
      if (rng && wanted < left && rng.float() * left >= wanted) continue;
      wanted--;
      add(at, next);
    }
  }
}
