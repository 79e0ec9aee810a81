import { expect, test } from 'vitest';
import { buildDataset } from '../../io/read/buildDataset';
import { inlineEngine, studyOf } from '../../testing/engine';
import { quickModels, tinyLog } from '../../testing/tinyLog';
import { comparedPolicies } from '../policies/policy';
import { forScoring } from '../study';
import { chances } from './chance';
import { cohort } from './scores';
import { lists } from './lists';
import { rowsOf } from './tables';

const sparse = buildDataset(
  tinyLog({ users: 200 }).filter((_, k) => k % 4 === 0),
  { name: 'sparse' },
);

test.each(['random', 'time'])(
  'on sparse data, lists for the scored users alone score the same (%s split)',
  async (split) => {
    const [engine, study] = [inlineEngine(), studyOf(sparse, { ...quickModels, split, tune: false })];
    const both = [study, forScoring(study)];
    for (const stage of [0, 'test']) {
      const [everyone, scored] = await Promise.all(
        both.map((each) => engine.get(rowsOf(each, stage, comparedPolicies(study)))),
      );
      expect(scored).toEqual(everyone);
    }
    const [own, shared] = await Promise.all(both.map((each) => engine.get(chances(each))));
    const { users } = await engine.get(cohort(study, 'test'));
    expect(Array.from(users, (user) => shared[user])).toEqual(Array.from(users, (user) => own[user]));
    const [all, some] = await Promise.all(
      both.map(
        async (each) =>
          (await engine.get(lists(each, 'test', 'blend'))).item.filter((item) => item >= 0).length,
      ),
    );
    const [whole, packed] = await Promise.all(both.map((each) => engine.get(lists(each, 'test', 'ease'))));
    expect(packed.item.length < whole.item.length / 2).toBe(split === 'time');
    // Off a timeline, so few users are all learned from.
    expect(some < all / 2).toBe(split === 'time');
  },
);
