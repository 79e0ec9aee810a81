import { csvParse, mean, range, sum } from 'd3';
import { describe, expect, test } from 'vitest';
import { segments } from '../engine/data/segments';
import { proposedB } from '../engine/plan/auto';
import { buildDataset } from '../io/read/building/buildDataset';
import { automatic, contentsOf, inlineEngine, linesOf, reportOf, studyOf } from '../testing/engine';
import { quickModels, tinyLog } from '../testing/tinyLog';
import { twoKinds } from '../testing/twoKinds';
import { adviceSection, describeCaution, futureSection } from './advice';
import { modelsSection, perUserFile } from './models';
import { reportFile } from './sections';
import { recommendationsFile } from './serve';
import { gainsSection } from './whoGains';

const engine = inlineEngine();
const report = (section, study) => reportOf(engine, section, study);
const file = (format, study) => reportFile(format, study, automatic, engine);
const quick = { ...quickModels, tune: false };

describe('in a shop of fans and gift buyers', () => {
  const shop = twoKinds();
  const studyWith = (rows, kinds = shop.kinds) =>
    studyOf(
      buildDataset(rows, {
        name: 'shop <i>',
        feedback: 'likes',
        attributes: new Map([['kind', kinds]]),
        itemAttributes: new Map([
          ['category', shop.categories],
          ['price', shop.prices],
        ]),
      }),
      { ...quick, split: 'time', cutAt: 800 },
    );
  const study = studyWith(shop.purchases);
  const served = async (of) => await linesOf(recommendationsFile(of, automatic, true), engine);

  test('each segment’s figures follow from the per-user export', async () => {
    const { json } = await report(adviceSection, study);
    const { means } = await report(modelsSection, study);
    const lines = csvParse(await perUserFile(study, [means]).make(engine));
    const rows = (await report(gainsSection, study)).json.segments;
    for (const { by, name, users, gain } of [
      ...rows,
      { ...json.advice, users: new Set(lines.map(({ user }) => user)).size },
    ]) {
      const of = (policy) => lines.filter((line) => line.policy === policy && line[`by ${by}`] === name);
      const [ours, theirs] = [json.advice.policy, json.advice.baseline].map((policy) =>
        mean(of(policy), (line) => line['NDCG@5']),
      );
      expect(of('Auto')).toHaveLength(users);
      expect(gain).toEqual(theirs ? expect.closeTo(ours / theirs - 1, 9) : null);
    }
    expect(rows.find(({ name }) => name === 'fan').verdict).toBe('personalize');
  });

  test('the fans get items of their own more often than the gift buyers, and the export says so', async () => {
    const lines = await served(study);
    const ownShare = (kind) =>
      mean(
        lines.filter(({ user }) => shop.kinds.get(user) === kind),
        ({ policy }) => Number(policy === 'Blend'),
      );
    expect(ownShare('fan')).toBeGreaterThan(0.9);
    expect(ownShare(shop.kinds.get('0'))).toBeLessThan(0.5);
  });

  test('the hits are valued at their prices', async () => {
    const bought = new Set(
      shop.purchases.filter(({ time }) => time >= 800).map(({ user, item }) => `${user} ${item}`),
    );
    const hits = (await served(study)).filter(({ user, item }) => bought.has(`${user} ${item}`));
    const { json, blocks } = await report(adviceSection, study);
    expect(blocks[1].text).toContain(`they had ${hits.length} hits`);
    const tested = shop.purchases.filter(({ time }) => time >= 800);
    const times = (hit) => tested.filter(({ user, item }) => user === hit.user && item === hit.item).length;
    expect(json.sales.personal).toBe(sum(hits, (hit) => times(hit) * shop.prices.get(hit.item)));
  });

  test('nothing after the cut moves a segment, a choice or a list, not even new users with new values', async () => {
    const newcomers = range(600).map((user) => ({
      user: `${10 * user + 5}`,
      item: '15',
      value: 1,
      time: 900,
    }));
    const kinds = new Map([...shop.kinds, ...newcomers.map(({ user }) => [user, 'a new kind'])]);
    const other = studyWith([...shop.purchases.filter(({ time }) => time < 800), ...newcomers], kinds);
    const labels = async (of) => (await engine.get(segments(of))).map((facet) => facet.labels);
    expect(await labels(other)).toEqual(await labels(study));
    const b = await engine.get(proposedB(study));
    expect(await engine.get(proposedB(other))).toBe(b);
    // A chance is stated at the level of the test, and so follows its size.
    const linesAt = async (of) =>
      (await linesOf(recommendationsFile(of, { b }, true), engine)).map(({ chance: _, ...line }) => line);
    const lines = await linesAt(other);
    expect(lines.filter(({ user }) => user.endsWith('0'))).toEqual([...(await linesAt(study))]);
    expect(lines.filter(({ user, policy }) => user.endsWith('5') && policy === 'Blend')).toEqual([]);
  });

  test('the report is one page, and the shop’s words stay text in it', async () => {
    const html = await file('html', study);
    expect(html).toContain('&lt;b&gt;gift&lt;/b&gt; &amp; co');
    expect(html.replace(/base64,[^)]*/g, '')).not.toMatch(/<b>|<i>|<script|src=|href=|NaN|undefined/);
    const pdf = new TextDecoder('latin1').decode(await file('pdf', study));
    expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
    await expect(file('pdf', { ...study, dataset: { ...study.dataset, name: '店' } })).rejects.toThrow(
      'has no “店”. Export HTML',
    );
  });
});

const grid = (users, items, row) =>
  range(users).flatMap((user) => range(items).map((k) => ({ user: `${user}`, ...row(user, k) })));
const past = grid(40, 8, (user, k) => ({
  item: `${(user + 3 * k) % 20}`,
  value: 3 + (k % 3),
  time: user + k,
}));
const later = (users, first) =>
  grid(users, 3, (user, k) => ({
    user: `${first + user}`,
    item: `${(user + 1 + 3 * k) % 20}`,
    value: 5,
    time: 900,
  }));
const cut = { split: 'time', cutAt: 800 };

test.each([
  ['2 scored users', [...past, ...later(2, 0)], cut, '2 users could be scored. A verdict needs 30'],
  [
    '19 who are all new',
    [...past, ...later(19, 100)],
    cut,
    '19 users could be scored, none of them with a history',
  ],
  [
    'nobody to score',
    [...past, { user: '1', item: '99', value: 3, time: 900 }],
    cut,
    'No user has a liked item',
  ],
  [
    '8 who rate everything 5',
    grid(8, 30, (_, k) => ({ item: `${k}`, value: 5 })),
    {},
    '8 users could be scored',
  ],
  [
    '60 who rate everything 5',
    grid(60, 20, (_, k) => ({ item: `${k}`, value: 5 })),
    {},
    'differently for none of the',
  ],
])('%s cannot tell, and the page says what is lacking', async (_, rows, patch, lack) => {
  const study = studyOf(buildDataset(rows, { name: 'few', feedback: 'ratings' }), { ...quick, ...patch });
  const { heading, blocks, json } = await report(adviceSection, study);
  expect([heading, json.advice.verdict]).toEqual([
    'This data cannot tell whether personalizing pays',
    'unclear',
  ]);
  expect(contentsOf({ blocks })).toEqual([expect.stringContaining(lack)]);
  expect((await file('html', study)).replace(/base64,[^)]*/g, '')).not.toMatch(/NaN|Infinity|reliabl/);
});

test('a random split of data with times says what it measures, beside the timeline’s figure', async () => {
  const study = studyOf(buildDataset(tinyLog(), { name: 'log', feedback: 'ratings' }), quick);
  expect((await report(adviceSection, study)).heading).toContain('at filling in hidden');
  expect(contentsOf(await report(futureSection, study))[0]).toMatch(
    /^Judged on the future instead, .* against/,
  );
});

test('caution is called a bargain only if it spares losers faster than it gives up hits, and keeps most', () => {
  const at = (extraHits, losers, standardError = 0.1) =>
    describeCaution({ extraHits: 1, standardError, losers: 0.1 }, { b: 0.4, extraHits, losers });
  expect(at(1.63, 0.05, 0.8)).toMatch(
    /^Fully personal lists bring no clear extra hits.* from 10.0.% to 5.0.%/,
  );
  expect(at(1.02, 0.05)).toContain('keeps all the extra hits');
  expect(at(0.9, 0.05)).toMatch(/^Caution \(b = 0.4\) keeps 90.%.* from 10.0.% to 5.0.%/);
  for (const words of [at(0.7, 0.07), at(0.48, 0.02)]) expect(words).toContain('no bargain');
});
