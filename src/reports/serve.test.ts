import { group, max, mean, pairs, range, rollups, sort, sum, variance } from 'd3';
import { expect, test } from 'vitest';
import { liveTests } from '../core/measures/liveTest';
import { popularStop } from '../core/plan/mixes';
import { seeded } from '../core/random';
import { exported } from '../engine/plan/export';
import { vary } from '../engine/study';
import { buildDataset } from '../io/read/building/buildDataset';
import { automatic, inlineEngine, linesOf, reportOf, studyOf } from '../testing/engine';
import { twoKinds } from '../testing/twoKinds';
import { adviceSection } from './advice';
import { describeExport, popularListFile, recommendationsFile, serveSection } from './serve';

const engine = inlineEngine();
const shop = twoKinds({ customers: 150 });
const rng = seeded(1, 'shop');
const purchases = shop.purchases.map((row) => ({
  ...row,
  kind: 'purchase',
  value: 1 + rng.int(6),
  price: 1 + rng.int(40) / 4,
}));
const genres = new Map(
  [...shop.categories.keys()].map((id) => [id, ['', 'a', 'b', 'a|c', 'c|d'][rng.int(5)]]),
);
const dataset = buildDataset(purchases, {
  name: 'shop',
  feedback: 'likes',
  titles: new Map([['60', 'Postage']]),
  itemAttributes: new Map([
    ['category', shop.categories],
    ['genres', genres],
    ['price', shop.prices],
  ]),
});
const plain = studyOf(dataset, { split: 'time', cutAt: 800, tune: false });
const bold = { ...automatic, b: 0.2 };
const listsOf = async (study, choice, asScored) =>
  group(await linesOf(recommendationsFile(study, choice, asScored), engine), ({ user }) => user);
const itemsOf = (lines) => lines.map(({ item }) => item);

test.each(range(12))(
  'no exported list breaks a rule, repeats an item or stops while items remain (%i)',
  async (seed) => {
    const draw = seeded(seed, 'rules');
    const some = (percent) => dataset.itemIds.filter(() => draw.int(100) < percent);
    const constraints = {
      exclude: seed % 4 ? some(draw.int(50)) : null,
      available: seed % 2 ? some(40 + draw.int(60)) : null,
      maxPer: [null, { category: 1 + draw.int(3) }, { genres: 2, category: 4 }][seed % 3],
    };
    const depth = [5, 3, 20, 500][draw.int(4)];
    const method = [
      {},
      { model: 'itemknn' },
      { estimator: 'paper', model: 'itemknn' },
      {},
      { baseline: 'average' },
    ][seed % 5];
    const study = vary(plain, { constraints, depth, ...method });
    const choice = { ...automatic, b: [0.01, 0.4, 0.4, popularStop][draw.int(4)] };

    const valuesOf = {
      category: (id) => [shop.categories.get(id)],
      genres: (id) => genres.get(id).split('|').filter(Boolean),
    };
    const obeys = (items) =>
      new Set(items).size === items.length &&
      items.every(
        (id) => !constraints.exclude?.includes(id) && (constraints.available?.includes(id) ?? true),
      ) &&
      Object.entries(constraints.maxPer ?? {}).every(([name, cap]) =>
        rollups(items.flatMap(valuesOf[name]), ({ length }) => length, String).every(
          ([, count]) => count <= cap,
        ),
      );
    const had = group(purchases, ({ user }) => user);
    const lists = await listsOf(study, choice, false);
    expect(lists.size).toBe(dataset.userIds.length);
    const visitor = await linesOf(popularListFile(study, choice), engine);
    for (const [user, lines] of [...lists, ['a visitor', visitor]]) {
      const [items, own] = [itemsOf(lines), itemsOf(had.get(user) ?? [])];
      expect(obeys(items) && !items.some((id) => own.includes(id)) && items.length <= depth).toBe(true);
      if (items.length < depth)
        expect(dataset.itemIds.filter((id) => !own.includes(id) && obeys([...items, id]))).toEqual([]);
    }
    for (const lines of (
      await listsOf(vary(study, { constraints: { available: null } }), choice, true)
    ).values())
      expect(
        Math.max(
          0,
          ...rollups(
            lines,
            ({ length }) => length,
            ({ item }) => shop.categories.get(item),
          ).map(([, count]) => count),
        ),
      ).toBeLessThanOrEqual(constraints.maxPer?.category ?? depth);
  },
);

test('a deeper list begins with the served one and goes on by chance, and spares take the place of what is sold out', async () => {
  const served = await listsOf(plain, bold, false);
  const soldOut = [...served.values()][0][0].item;
  const available = [...dataset.itemIds.filter((id) => id !== soldOut), 'brand new'];
  const stocked = vary(plain, { constraints: { available } });
  const [deep, today] = await Promise.all(
    [vary(plain, { depth: 30 }), stocked].map((each) => listsOf(each, bold, false)),
  );
  for (const [user, lines] of deep) {
    expect(lines.slice(0, 5)).toEqual(served.get(user));
    expect(pairs(lines.slice(5)).every(([one, next]) => +one.chance >= +next.chance && next.chance > 0)).toBe(
      true,
    );
    expect(itemsOf(today.get(user))).toEqual(
      itemsOf(lines)
        .filter((id) => id !== soldOut)
        .slice(0, 5),
    );
  }

  const counts = sort(
    rollups(
      [...today.values()].flat(),
      ({ length }) => length,
      ({ item }) => item,
    ),
    ([, count]) => -count,
  );
  expect(describeExport(stocked, await engine.get(exported(stocked, bold, false)))).toMatch(
    new RegExp(`use ${counts.length} of the .* lists: “[^”]+” \\(${counts[0][1]}\\).*“brand new”`),
  );
  expect((await reportOf(engine, adviceSection, stocked)).json).toEqual(
    (await reportOf(engine, adviceSection, plain)).json,
  );
});

const spent = (user, items) =>
  purchases
    .filter((row) => row.user === user && items.includes(row.item))
    .filter((row, _, rows) => !rows.some(({ item, time }) => item === row.item && time < 800));

test('the cost of rules is the hits that the lists as scored lose by them', async () => {
  const free = vary(plain, { baseline: 'trending' });
  const ruled = vary(free, { constraints: { exclude: ['60'], maxPer: { category: 1 } } });
  const [hits, hitsWithout] = await Promise.all(
    [ruled, free].map(async (study) =>
      sum(
        await listsOf(study, bold, true),
        ([user, lines]) => new Set(itemsOf(spent(user, itemsOf(lines)))).size,
      ),
    ),
  );
  const { json, blocks } = await reportOf(engine, serveSection, ruled, bold);
  expect(json.rules).toEqual({ hits, hitsWithout });
  expect(blocks[1].text).toContain(
    `never “Postage”; at most 1 per category. In the test they cost ${hitsWithout - hits} hits`,
  );
});

test('sales are the quantities and prices of the file’s own rows, with an interval over the scored users', async () => {
  const scored = dataset.userIds.filter((user) => spent(user, dataset.itemIds).length);
  const [own, popular] = await Promise.all(
    [bold, { ...bold, b: popularStop }].map(async (choice) => {
      const lists = await listsOf(plain, choice, true);
      return scored.map((user) => sum(spent(user, itemsOf(lists.get(user))), (row) => row.value * row.price));
    }),
  );
  const { sales } = (await reportOf(engine, adviceSection, plain, bold)).json;
  expect([sales.personal, sales.popular]).toEqual([sum(own), sum(popular)]);
  expect(Date.parse(sales.to) / 1000).toBe(max(purchases, ({ time }) => time));
  const margin = 1.96 * Math.sqrt(scored.length * variance(own, (value, k) => value - popular[k]));
  expect(sales.extraInterval.map((end) => (end - sales.extra) / margin)).toEqual([
    expect.closeTo(-1, 0.5),
    expect.closeTo(1, 0.5),
  ]);
});

test.each([
  [{ exclude: ['POSTAGE', 'x'] }, /no item “POSTAGE”, “x” to exclude. The id of “POSTAGE” is “60”/],
  [{ maxPer: { brand: 1 } }, /no “brand” to cap. Their attributes: category, genres, price/],
  [{ available: ['0', '60', '120'] }, /room for 3 items, and a list has 5/],
  [{ available: range(10).map((k) => `${60 * k}`), maxPer: { category: 2 } }, /room for 2 items/],
])('the rules %j are refused', (constraints, message) =>
  expect(listsOf(vary(plain, { constraints }), bold, false)).rejects.toThrow(message),
);

test('a change of the stated size, planted in a random half of the users, is detected about four times in five', () => {
  const day = 86_400;
  const logOf = (draw) =>
    range(2000).flatMap((user) =>
      range(1 + draw.int(1 + draw.int(40))).map((k) => ({
        user: `${user}`,
        item: `${k}`,
        value: 1,
        time: draw.int(120 * day),
      })),
    );
  const draw = seeded(1, 'live');
  const log = logOf(draw);
  const tests = liveTests(buildDataset(log, { name: 'log', feedback: 'likes' }), { liked: 1 });
  expect(tests.map(({ weeks }) => weeks)).toEqual([2, 4, 8]);
  const end = max(log, ({ time }) => time);
  for (const { weeks, users, change, adjusted } of tests) {
    const period = (back) =>
      group(
        log.filter(({ time }) => Math.floor((end - time) / (7 * weeks * day)) === back),
        ({ user }) => user,
      );
    const [now, earlier] = [period(0), period(1)];
    const counts = [...now].map(([user, { length }]) => [length, earlier.get(user)?.length ?? 0]);
    expect(users).toBe(counts.length);
    const centre = mean(counts, ([, x]) => x);
    const slope = sum(counts, ([y, x]) => y * (x - centre)) / sum(counts, ([, x]) => (x - centre) ** 2);
    for (const [size, theta] of [
      [change, 0],
      [adjusted, slope],
    ]) {
      const power = mean(range(300), () => {
        const halves = [[], []];
        for (const [y, x] of counts) {
          const half = draw.int(2);
          halves[half].push(y * (1 + half * size) - theta * x);
        }
        const error = Math.sqrt(sum(halves, (half) => variance(half) / half.length));
        return Number(mean(halves[1]) - mean(halves[0]) > 1.96 * error);
      });
      expect(Math.abs(power - 0.8)).toBeLessThan(0.1);
    }
  }
});
