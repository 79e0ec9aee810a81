import { group, mean, range, rollup, sort } from 'd3';
import { describe, expect, test } from 'vitest';
import { open } from '../api/open';
import { findRow, itemsOf } from '../core/data/sparse';
import { popularStop } from '../core/plan/mixes';
import { topLists } from '../core/policies/topLists';
import { seeded } from '../core/random';
import { heldOut, known } from '../engine/data/slices';
import { lists } from '../engine/plan/lists';
import { served } from '../engine/plan/plan';
import { plane } from '../engine/plan/plane';
import { all } from '../engine/runtime/task';
import { leaks } from '../engine/scores/leaks';
import { vary } from '../engine/study';
import { buildDataset } from '../io/read/building/buildDataset';
import { automatic, inlineEngine, linesOf, reportOf, studyOf } from '../testing/engine';
import { noRealData, realData } from '../testing/realData';
import { twoKinds } from '../testing/twoKinds';
import { adviceSection } from './advice';
import { casePanel, pinNumbers, pinOf } from './casePanels';
import { recommendationsFile } from './serve';
import { caseReport } from './userCase';

const { purchases, categories } = twoKinds({ customers: 300 });
const rng = seeded(1);
const studyOn = (rows, patch) =>
  studyOf(
    buildDataset(rows, {
      name: 'log',
      feedback: 'likes',
      itemAttributes: new Map([['category', categories]]),
    }),
    {
      split: 'time',
      cutAt: 800,
      tune: false,
      ...patch,
    },
  );
/** From a moment on, taste is gone: everyone buys from the same few items. */
const tastelessFrom = (moment) =>
  purchases.map((row) =>
    row.time < moment ? row : { ...row, item: `${10 * (84 + rng.int(1 + rng.int(30)))}` },
  );

/** An import that has the lists of a built-in model or, with `leaked`, puts what is held out first. */
async function withImport(study, model, leaked) {
  const engine = inlineEngine();
  const [train, fit] = await Promise.all(
    ['test', 0].map(async (stage) => {
      const { depth, item } = await engine.get(lists(study, stage, model));
      const { likes } = await engine.get(heldOut(study, stage));
      const own = item.slice();
      for (let user = 0; leaked && user < likes.users; user++)
        own.set(
          [...new Set([...itemsOf(likes, user), ...item.subarray(user * depth, (user + 1) * depth)])].slice(
            0,
            depth,
          ),
          user * depth,
        );
      return { kind: 'lists', depth, item: own, score: Float32Array.from(own, (_, at) => -(at % depth)) };
    }),
  );
  return { ...study, imports: [{ id: 'mine', name: 'Mine', fingerprint: `${model} ${leaked}`, train, fit }] };
}

const constraints = { exclude: ['1020', '1030', '60'], maxPer: { category: 3 } };

const pays = { verdict: 'personalize', serves: 'personal' };

describe.each([
  ['it pays', () => studyOn(purchases), automatic, pays],
  [
    'nobody has a taste',
    () => studyOn(tastelessFrom(0)),
    automatic,
    { serves: 'popular', b: null, proposedB: null },
  ],
  [
    'the test vetoes',
    () => studyOn(tastelessFrom(800)),
    automatic,
    {
      verdict: expect.not.stringMatching('personalize'),
      serves: 'popular',
      b: null,
      proposedB: expect.any(Number),
    },
  ],
  [
    'the cut is too late to tell',
    () => studyOn(purchases, { cutAt: 997 }),
    automatic,
    { verdict: 'unclear', serves: 'popular', lacking: expect.any(String) },
  ],
  [
    'the user overrules a veto',
    () => studyOn(tastelessFrom(800)),
    { ...automatic, b: 0.2 },
    { serves: 'personal', b: 0.2 },
  ],
  [
    'the user sets the cautious end',
    () => studyOn(purchases),
    { ...automatic, b: popularStop },
    { serves: 'popular', b: null },
  ],
  [
    'an import is the personal list',
    async () => vary(await withImport(studyOn(purchases), 'itemknn'), { model: 'import:mine' }),
    automatic,
    pays,
  ],
  [
    'an import is the popular list',
    async () => vary(await withImport(studyOn(purchases), 'pop'), { baseline: 'import:mine' }),
    automatic,
    { ...pays, baseline: 'Mine' },
  ],
  ['a shop has rules', () => studyOn(purchases, { constraints }), automatic, pays],
  [
    'a shop has rules, and the paper’s rule picks',
    () => studyOn(purchases, { constraints, estimator: 'paper', model: 'itemknn' }),
    { b: 1, rule: 'Mean' },
    { b: 1 },
  ],
  [
    'the paper’s rule picks whole lists',
    () => studyOn(purchases, { estimator: 'paper', model: 'itemknn' }),
    { b: 1, rule: 'Mean' },
    { b: 1 },
  ],
])('where %s', (_, make, choice, expected) => {
  test('the advice, each user’s case and the export agree, each from an engine of its own', async () => {
    const study = await make();
    const { advice } = (await reportOf(inlineEngine(), adviceSection, study, choice)).json;
    expect(advice).toMatchObject(expected);

    const lines = await linesOf(recommendationsFile(study, choice, true), inlineEngine());
    expect(lines.some(({ policy }) => policy !== advice.baseline)).toBe(advice.serves === 'personal');

    const engine = inlineEngine();
    const [shown, carried] = await engine.get(all([plane(study), served(study, choice)]));
    for (const [user, own] of group(lines, (line) => line.user)) {
      const pin = pinOf(study, user, choice.b);
      const panel = casePanel(study, pin, await engine.get(pinNumbers(study, pin, choice.rule)));
      const { json } = caseReport(study, shown, carried, panel);
      const drawn = panel.lists[json.verdict].map(({ title }) => title);
      expect([json.served.items, drawn]).toEqual([
        own.map(({ item }) => item),
        own.map(({ title }) => title),
      ]);
      expect(json.served.own > 0).toBe(own[0].policy !== advice.baseline);
    }
  });
});

test.each([
  ['blend', false],
  ['pop', false],
  ['itemknn', false],
  ['itemknn', true],
])('an import of %s’s lists is called a leak only if it leaked (%s)', async (model, leaked) => {
  const found = await inlineEngine().get(leaks(await withImport(studyOn(purchases), model, leaked)));
  expect(found.map(({ length }) => length)).toEqual(range(2).map(() => Number(leaked)));
});

test.skipIf(noRealData).each([
  ['the best-rated items, however obscure', 0],
  ['popular items, less what each user likes in the test', 1],
])('on MovieLens 100K, a list of %s is called a leak %i times', async (_, count) => {
  const engine = inlineEngine();
  const study = studyOf((await open([realData('ml-100k.zip')])).dataset, { split: 'random' });
  const [{ ratings }, { likes }] = await engine.get(all([known(study, 'test'), heldOut(study, 'test')]));
  const worth = rollup(
    ratings.item.keys(),
    (rows) => (count ? rows.length : mean(rows, (row) => ratings.value[row])),
    (row) => ratings.item[row],
  );
  const best = sort(worth.keys(), (item) => worth.get(item)).reverse();
  const { item } = topLists(ratings.users, 50, (user) =>
    best.filter((each) => !count || findRow(likes, user, each) < 0).slice(0, 50),
  );
  const train = { kind: 'lists', depth: 50, item, score: Float32Array.from(item, (_, at) => -(at % 50)) };
  const imports = [{ id: 'mine', name: 'Mine', fingerprint: 'mine', train }];
  expect((await engine.get(leaks({ ...study, imports }))).flat()).toHaveLength(count);
});
