import { expect, test } from 'vitest';
import { open } from '../api/open';
import { demoDataset } from '../io/demo';
import { inlineEngine, studyOf } from '../testing/engine';
import { noRealData, realData } from '../testing/realData';
import { caseCaption } from './caption';
import { casePanel, fourCases, pinNumbers, pinOf, twoUsers } from './casePanels';
import { papersMethod } from '../engine/protocols/protocol';

const engine = inlineEngine();
const study = studyOf(demoDataset(), { ...papersMethod, bpr: { factors: 16, epochs: 20 } });
const panelsOf = (study, pins) =>
  Promise.all(
    pins.map(async (pin) => casePanel(study, pin, await engine.get(pinNumbers(study, pin, 'Dom')))),
  );

test('Figure 3 has a user of each case, and Figure 8 one of each dominance at n = 3', async () => {
  const four = await panelsOf(study, (await engine.get(fourCases(study, 10))).pins);
  const titles = ['Personalized dominates', 'Popular dominates', 'Personalized riskier', 'Popular riskier'];
  expect(four.map(({ title }) => title)).toEqual(titles);
  const two = await panelsOf(study, (await engine.get(twoUsers(study, 10))).pins);
  expect(two.map(({ title, lists }) => [title, lists.popular.length])).toEqual([
    [titles[0], 3],
    [titles[1], 3],
  ]);
});

test('a pin keeps its own n and model whatever the study has, so one user can appear twice', async () => {
  const pin = pinOf(study, '7', 10);
  const pins = [pin, { ...pin, n: 2, model: 'itemknn', title: 'Mine' }];
  const [first, second] = await panelsOf(study, pins);
  expect([first.lists.personalized.length, second.lists.personalized.length]).toEqual([5, 2]);
  expect(second).toMatchObject({ title: 'Mine', setting: 'ItemKNN against POP, n = 2' });
  expect(caseCaption(study, pins)).toBe(
    'User 7 (a), BPR, PMF posterior, n = 5, b = 10. User 7 (b), ItemKNN, PMF posterior, n = 2, b = 10. Data: Demo films (synthetic), random 4:1 split, seed 1.',
  );
  await expect(panelsOf(study, [{ ...pin, user: '0' }])).rejects.toThrow('No such user');
});

test.skipIf(noRealData)(
  'under the zhang preset Figure 8 has the paper’s users, with the paper’s histories',
  async () => {
    const zhang = studyOf((await open([realData('ml-100k.zip')])).dataset, { preset: 'zhang' });
    const panels = await panelsOf(zhang, (await engine.get(twoUsers(zhang, 3))).pins);
    expect(panels.map(({ user, attributes, history }) => [user, attributes, history.length])).toEqual([
      ['82', 'age 50, M, programmer', 86],
      ['247', 'age 28, M, engineer', 15],
    ]);
  },
);
