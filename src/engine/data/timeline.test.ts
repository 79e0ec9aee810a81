import { describe, expect, test } from 'vitest';
import { usersAfter } from '../../core/data/timeline';
import { listOf } from '../../core/models/model';
import { popularStop } from '../../core/plan/mixes';
import { caseAt, portfoliosOf } from '../../core/policies/userCase';
import { buildDataset } from '../../io/read/building/buildDataset';
import { automatic, inlineEngine, studyOf } from '../../testing/engine';
import { quickModels, tinyLog } from '../../testing/tinyLog';
import { listChoices, listOn, standardModels } from '../models/listIds';
import { tuning } from '../models/tuning';
import { switchPortfolios } from '../papers/zhang/portfolios';
import { autoLists, proposedB } from '../plan/auto';
import { valuation } from '../plan/hits';
import { baselineOf, lists } from '../plan/lists';
import { plan } from '../plan/plan';
import { all, gather, partOf } from '../runtime/task';
import { overTime } from '../scores/overTime';
import { cohort } from '../scores/scores';
import { resolvedSettings } from '../settings/settingsFile';
import { vary } from '../study';
import { deliveryStage } from './slices';
import { bearsTimeline, hitRule } from './timeline';

const cutAt = 800;
const datasetOf = (rows) => buildDataset(rows, { name: 'log', feedback: rows[0].kind ? 'likes' : 'ratings' });
const onTimeline = (rows, patch) =>
  studyOf(datasetOf(rows), { ...quickModels, split: 'time', cutAt, ...patch });

/** Every list, setting and choice, by the file's ids, for the users who have a history. */
async function decisions(study, ids) {
  const { userIds, itemIds } = study.dataset;
  const users = ids.map((id) => userIds.indexOf(id));
  const found = await inlineEngine().get(
    gather({
      lists: all([
        ...listChoices(study).map((id) => lists(study, 'test', id)),
        autoLists(study, 'test', automatic),
      ]),
      tuning: all(standardModels(study).flatMap((model) => tuning(study, model) ?? [])),
      b: proposedB(study),
      baseline: baselineOf(study),
      regression: partOf(partOf(valuation(study, 'test'), 'model'), 'coefficients'),
      portfolios: switchPortfolios(vary(study, { estimator: 'paper' }), 'test'),
    }),
  );
  const { defaultB } = found.portfolios;
  return {
    ...found,
    settings: resolvedSettings(study, automatic),
    lists: found.lists.map((each) =>
      users.map((user) => Array.from(listOf(each, user, 5), (item) => itemIds[item]).join()),
    ),
    portfolios: users.map((user) => {
      const { personalized, popular, choices } = caseAt(portfoliosOf(found.portfolios, user), defaultB);
      return [personalized.weights, popular.weights, choices];
    }),
  };
}

describe.each([
  ['ratings', false],
  ['views and purchases', true],
])('on a timeline of %s', (_, kinds) => {
  const rows = tinyLog({ kinds });
  const before = rows.filter(({ time }) => time < cutAt);
  const ids = [...new Set(before.map(({ user }) => user))];

  test('changing, adding and removing events after the cut changes no list, setting or choice', async () => {
    // New users and items fall between the old ones, and bring a higher rating and a deeper kind of event.
    const others = tinyLog({ kinds, users: 200, seed: 2 })
      .filter(({ time }) => time >= cutAt)
      .map((row, k) => ({
        ...row,
        user: k % 2 ? row.user : String(Number(row.user) + 5),
        item: k % 3 ? row.item : String(Number(row.item) + 5),
        time: 3 * row.time,
        ...(kinds ? { kind: k % 7 ? row.kind : 'repurchase' } : { value: 2 * row.value }),
      }));
    const [original, altered, fewer] = await Promise.all(
      [rows, [...before, ...others], [...before.slice(20), ...others]].map((each) =>
        decisions(onTimeline(each), ids.slice(3)),
      ),
    );
    expect(altered).toEqual(original);
    expect(fewer.lists).not.toEqual(original.lists);
  });

  test.each([false, true])('the chart counts the users who are scored (repeats: %s)', async (repeats) => {
    const study = onTimeline(
      [...rows, { ...rows[0], user: 'new', time: 900, ...(kinds ? { kind: 'purchase' } : { value: 5 }) }],
      { repeats },
    );
    const { users, cold } = await inlineEngine().get(cohort(study, 'test'));
    expect(usersAfter(study.dataset, cutAt, hitRule(study))).toEqual({
      returning: users.length - 1,
      fresh: 1,
    });
    expect(cold).toBe(1);
  });
});

describe('in a log', () => {
  const event = (text) => {
    const [user, item, kind, time] = text.split(' ');
    return { user, item, kind, time: Number(time), value: 1 };
  };
  const rows = [
    'a 1 purchase 10',
    'a 1 purchase 20',
    'a 2 view 30',
    'a 3 purchase 40',
    'b 2 purchase 50',
    'b 4 view 60',
    'a 1 purchase 900',
    'b 2 purchase 900',
    'b 3 view 900',
    'c 4 purchase 900',
  ].map(event);
  async function outcome(patch, model, stage = 'test') {
    const study = onTimeline(rows, { tune: false, ...patch });
    const { userIds, itemIds } = study.dataset;
    const [served, { users }] = await inlineEngine().get(
      all([lists(study, stage, model), cohort(study, 'test')]),
    );
    return [
      Array.from(listOf(served, 0), (item) => itemIds[item]).join(''),
      Array.from(users, (user) => userIds[user]).join(''),
    ];
  }

  test('what was viewed stays a candidate, and what was bought is neither a candidate nor a hit', async () => {
    expect(await outcome({}, 'trending')).toEqual(['24', 'c']);
    expect(await outcome({ goal: 'view,purchase' }, 'trending')).toEqual(['4', 'bc']);
  });

  test('where repeats count, it is both, and Buy again offers it first', async () => {
    expect(await outcome({ repeats: true, again: { halvings: 0 } }, 'again')).toEqual(['1324', 'abc']);
    expect(standardModels(onTimeline(rows, { repeats: true }))).toContain('again');
    expect(standardModels(onTimeline(rows))).not.toContain('again');
  });

  test('the delivered lists know the last event', async () => {
    expect(await outcome({}, 'trending', deliveryStage(onTimeline(rows)))).toEqual(['24', 'c']);
    const later = onTimeline([...rows, event('d 4 purchase 950')], { tune: false });
    const served = await inlineEngine().get(lists(later, deliveryStage(later), 'trending'));
    expect(later.dataset.itemIds[listOf(served, 0)[0]]).toBe('4');
  });

  test('a goal that the log lacks is refused by name', () => {
    expect(() => cohort(onTimeline(rows, { goal: 'cart' }), 'test')).toThrow('Its kinds: view, purchase');
  });
});

test('the timeline is the default where 300 returning users are scored, and Trending is then the popular list', () => {
  const [few, many] = [200, 900].map((users) => studyOf(datasetOf(tinyLog({ users }))));
  expect([few, many].map((study) => [study.settings.split, listOn(study, 'popular')])).toEqual([
    ['random', 'pop'],
    ['time', 'trending'],
  ]);
  expect(studyOf(many.dataset, { preset: 'zhang' }).settings).toMatchObject({ split: 'random', tune: false });
});

test('where most events share the earliest time, the split stays random and a timeline still answers', async () => {
  const backFilled = (users, until) =>
    tinyLog({ users }).map((row) => ({ ...row, time: row.time < until ? 0 : row.time }));
  expect([500, 750].map((until) => bearsTimeline(datasetOf(backFilled(1000, until))))).toEqual([true, false]);
  const study = onTimeline(backFilled(90, 750), { tune: false });
  const engine = inlineEngine();
  expect(await engine.get(plan(study, automatic))).toMatchObject({ baseline: 'trending', b: popularStop });
  expect(listOf(await engine.get(lists(study, 'test', 'blend')), 0, 5)).toHaveLength(5);
  expect(await engine.get(overTime(study, automatic))).toHaveLength(2);
});

test('a test file is a timeline only if it lies wholly after the training rows', async () => {
  const rows = [...new Map(tinyLog().map((row) => [`${row.user} ${row.item}`, row])).values()];
  const [after, mixed] = [({ time }) => time > 700, ({ time }) => time % 5 === 0].map((isTest) =>
    datasetOf(rows.map((row) => ({ ...row, test: isTest(row) }))),
  );
  expect([after, mixed].map(bearsTimeline)).toEqual([true, false]);
  const scored = await Promise.all(
    [{}, { split: 'fold', fold: 'test' }].map((patch) =>
      inlineEngine().get(cohort(studyOf(after, patch), 'test')),
    ),
  );
  expect(scored[0]).toEqual(scored[1]);
  expect(deliveryStage(studyOf(after))).toBe('test');
});

test('a liked threshold that nothing reaches is refused', async () => {
  await expect(inlineEngine().get(cohort(onTimeline(tinyLog(), { liked: 6 }), 'test'))).rejects.toThrow(
    /reaches 6/,
  );
});

test('tuning leaves alone what the user has set, and its winner is what is fitted', async () => {
  const [engine, rows] = [inlineEngine(), tinyLog()];
  const study = onTimeline(rows, { recent: { halvings: 3 } });
  const { grid, means, winner } = await engine.get(tuning(study, 'recent'));
  expect(new Set(grid.map(({ halvings }) => halvings))).toEqual(new Set([3]));
  expect(winner).toBe(grid[means.indexOf(Math.max(...means))]);
  const fixed = onTimeline(rows, { recent: winner });
  expect(tuning(fixed, 'recent')).toBeUndefined();
  expect(await engine.get(lists(study, 'test', 'recent'))).toEqual(
    await engine.get(lists(fixed, 'test', 'recent')),
  );
  expect(tuning(onTimeline(rows, { tune: false }), 'ease')).toBeUndefined();
});

test('over time, each cut scores the users who came before the next', async () => {
  const study = onTimeline(tinyLog({ kinds: true }), { tune: false });
  const periods = await inlineEngine().get(overTime(study, automatic));
  const until = (end) =>
    datasetOf(tinyLog({ kinds: true }).filter(({ time }) => time < (end?.cut ?? Infinity)));
  expect(periods.map(({ table }) => table.rows[0].scores[0].length)).toEqual(
    periods.map(({ cut }, k) => usersAfter(until(periods[k + 1]), cut, hitRule(study)).returning),
  );
  expect(periods).toHaveLength(4);
});
