import { seeded, type Rng } from '../../../core/random';
import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../write/numbers';
import { limits } from '../limits';
import { linesOf } from '../text';
import type { Format, Sink } from './format';

const rankingLine = /^(\d+)\s*:((?:[\s,]*(?:\d+\b|\{[\d\s,]*\}))+)\s*$/;

/** PrefLib's orders: `count: a,b,{c,d}`, best first, with ties in braces. Items left out are not compared. */
export const preflib: Format = ({ source, lines }, options) => {
  if (!/\.[st]o[ci]$/.test(source.name) && !lines?.some((line) => /^# DATA TYPE: [st]o[ci]/.test(line)))
    return undefined;
  const read = async (sink: Sink) => {
    const rankings: { voters: number; places: string[][] }[] = [];
    let [line, pairs] = [0, 0];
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
          rankings.push({ voters: Number(count), places });
          pairs += Number(count) * pairCount(items.length);
        }
      }
    }
    if (pairs > limits.rankingPairs) {
      throw new Refusal(
        `${source.path} makes more than ${formatCount(limits.rankingPairs)} comparisons, which is the limit.`,
      );
    }
    for (const { voters, places } of rankings) {
      if (pairCount(places.flat().length) > limits.pairsPerRanking) {
        sink.note(
          `Each long ranking gives a seeded sample of ${formatCount(limits.pairsPerRanking)} comparisons.`,
        );
      }
      for (let voter = 0; voter < voters; voter++) {
        const user = sink.nextUser();
        addPairs(user, places, seeded(options.sampleSeed ?? 1, 'ranking', user), sink);
      }
    }
  };
  return { format: 'PrefLib rankings', holds: 'pairs', columns: {}, read };
};

const pairCount = (items: number) => (items * (items - 1)) / 2;

/** Selection sampling (Knuth's Algorithm S) keeps every pair with the same chance. */
function addPairs(user: string, places: string[][], rng: Rng, sink: Sink): void {
  const ranked = places.flatMap((items, place) => items.map((item) => ({ item, place })));
  let left = pairCount(ranked.length);
  let wanted = Math.min(left, limits.pairsPerRanking);
  ranked.forEach(({ item, place }, at) => {
    for (let next = at + 1; next < ranked.length; next++, left--) {
      if (wanted < left && rng.float() * left >= wanted) continue;
      wanted--;
      sink.add({ user, item, other: ranked[next].item, value: place === ranked[next].place ? 0.5 : 1 });
    }
  });
}
