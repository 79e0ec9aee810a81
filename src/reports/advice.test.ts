import { csvParse, mean, range, sum } from 'd3';
import { describe, expect, test } from 'vitest';
import { segments } from '../engine/data/segments';
import { autoChoice, autoLists } from '../engine/plan/auto';
import { buildDataset } from '../io/read/building/buildDataset';
import { toCsv } from '../io/write/table';
import { inlineEngine, studyOf } from '../testing/engine';
import { quickModels, tinyLog } from '../testing/tinyLog';
import { twoKinds } from '../testing/twoKinds';
import { aboutUsers } from '../views/population/usePopulation';
import { adviceSection } from './advice';
import { onePage } from './onePage';
import { reportFormats } from './sections';
import { recommendationsTable } from './serve';
import { perUserTable } from './userTables';
import { gainsSection } from './whoGains';

const engine = inlineEngine();
const report = async (section, study) =>
  section.write(study, await engine.get(section.numbers(study, { b: null })));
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
  const served = async (of) => csvParse(toCsv(recommendationsTable(of, await engine.get(autoLists(of)))));

  test('each segment’s figures follow from the per-user export', async () => {
    const { found, scores, json } = await report(adviceSection, study);
    const lines = csvParse(
      toCsv(perUserTable(study, found.scored, [scores], await engine.get(aboutUsers(study)))),
    );
    const rows = (await report(gainsSection, study)).json.segments;
    for (const { by, name, users, gain } of [...rows, { ...json.advice, users: found.scored.users.length }]) {
      const of = (policy) => lines.filter((line) => line.policy === policy && line[`by ${by}`] === name);
      const [ours, theirs] = [json.advice.policy, 'Trending'].map((policy) =>
        mean(of(policy), (line) => line['NDCG@5']),
      );
      expect(of('Trending')).toHaveLength(users);
      expect(gain).toEqual(theirs ? expect.closeTo(ours / theirs - 1, 9) : null);
    }
    expect(rows.find(({ name }) => name === 'fan').verdict).toBe('personalize');
  });

  test('Auto gives the gift buyers the popular list and the fans their own, and the export says so', async () => {
    const lines = await served(study);
    const policies = (kind) =>
      lines.filter(({ user }) => shop.kinds.get(user) === kind).map(({ policy }) => policy);
    const popularShare = (kind) => mean(policies(kind), (policy) => Number(policy === 'Trending'));
    expect(popularShare(shop.kinds.get('0'))).toBeGreaterThan(0.95);
    expect(popularShare('fan')).toBe(0);
  });

  test('the hits are valued at their prices', async () => {
    const bought = new Set(
      shop.purchases.filter(({ time }) => time >= 800).map(({ user, item }) => `${user} ${item}`),
    );
    const hits = (await served(study)).filter(({ user, item }) => bought.has(`${user} ${item}`));
    const numbers = await engine.get(adviceSection.numbers(study, { b: null }));
    expect(numbers.hits.auto).toEqual({
      count: hits.length,
      value: sum(hits, ({ item }) => shop.prices.get(item)),
    });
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
    expect(await engine.get(autoChoice(other))).toEqual(await engine.get(autoChoice(study)));
    const lines = await served(other);
    expect(lines.filter(({ user }) => user.endsWith('0'))).toEqual([...(await served(study))]);
    expect(new Set(lines.filter(({ user }) => user.endsWith('5')).map(({ policy }) => policy))).toEqual(
      new Set(['Trending']),
    );
  });

  test('the report is one page, and the shop’s words stay text in it', async () => {
    const page = await onePage(study, engine);
    const html = await reportFormats.html(page);
    expect(html).toContain('&lt;b&gt;gift&lt;/b&gt; &amp; co');
    expect(html.replace(/base64,[^)]*/g, '')).not.toMatch(/<b>|<i>|<script|src=|href=|NaN|undefined/);
    const pdf = new TextDecoder('latin1').decode(await reportFormats.pdf(page));
    expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
    await expect(reportFormats.pdf({ ...page, title: '店' })).rejects.toThrow('has no “店”. Export HTML');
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
  const { heading, evidence, json } = await report(adviceSection, study);
  expect([heading, json.advice.verdict]).toEqual([
    'This data cannot tell whether personalizing pays',
    'unclear',
  ]);
  expect(evidence).toEqual([expect.stringContaining(lack)]);
  expect(JSON.stringify(await onePage(study, engine))).not.toMatch(/NaN|Infinity|reliabl/);
});

test('a random split of data with times says what it measures, beside the timeline’s figure', async () => {
  const study = studyOf(buildDataset(tinyLog(), { name: 'log', feedback: 'ratings' }), quick);
  const { headline, parts } = await onePage(study, engine);
  expect(headline).toContain('at filling in hidden');
  expect(parts[0].paragraphs[0]).toMatch(/^Judged on the future instead, .* against Trending/);
});
