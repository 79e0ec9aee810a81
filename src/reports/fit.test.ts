import { range } from 'd3';
import { expect, test } from 'vitest';
import { countsRepeats, goalsOf } from '../engine/data/timeline';
import { readSettingsFile, settingsFile } from '../engine/settings/settingsFile';
import { buildDataset } from '../io/read/building/buildDataset';
import { automatic, inlineEngine, reportOf, studyOf } from '../testing/engine';
import { quickModels } from '../testing/tinyLog';
import { adviceSection } from './advice';
import { newItemsSection, repeatsSection } from './fit';
import { serveSection } from './serve';

const engine = inlineEngine();
const studyWith = (rows, patch) =>
  studyOf(buildDataset(rows, { name: 'log', feedback: 'likes' }), {
    ...quickModels,
    tune: false,
    split: 'time',
    cutAt: 20,
    ...patch,
  });
/** Each of 100 users buys on each of 25 days. */
const log = (itemOf) =>
  range(100).flatMap((user) =>
    range(25).map((time) => ({ user: `u${user}`, item: `i${itemOf(user, time)}`, value: 1, time })),
  );
/** They go round their own `staples` items, so 20 − staples of the 20 purchases before the cut are repeats. */
const habits = (staples) => log((user, time) => (7 * user + (1 + (user % 5)) * (time % staples)) % 101);
const wordsOf = async (section, study) => (await reportOf(engine, section, study)).blocks[0].text;

test.each([
  [10, true, true],
  [11, false, true],
  [16, false, true],
  [17, false, false],
])('with %i staples, repeats count: %s; the other reading is given: %s', (staples, counts, given) => {
  const study = studyWith(habits(staples));
  expect([countsRepeats(study), repeatsSection.applies(study)]).toEqual([counts, given]);
});

test('neither a doubled export nor what follows the cut makes repeats count', () => {
  const late = habits(20)
    .filter(({ time }) => time < 20)
    .flatMap((row) => [21, 22, 23].map((time) => ({ ...row, time })));
  expect(countsRepeats(studyWith([...habits(20), ...habits(20), ...late]))).toBe(false);
});

test('a setting beats the share, what is automatic stays so, and older files keep their meaning', () => {
  expect(countsRepeats(studyWith(habits(4), { repeats: false }))).toBe(false);
  const repeatsIn = (text) => readSettingsFile(text, 'a.json').settings.repeats;
  expect(repeatsIn(settingsFile(studyWith(habits(4)), automatic))).toBeNull();
  expect([1, 2].map((format) => repeatsIn(JSON.stringify({ format })))).toEqual([false, false]);
});

test('among habits personalizing pays, and one sentence gives the other reading', async () => {
  const study = studyWith(habits(4));
  expect((await reportOf(engine, adviceSection, study)).verdict).toBe('personalize');
  expect(await wordsOf(repeatsSection, study)).toMatch(
    /80\s%.* repeats; if only what is new to a user counts, this data cannot tell/,
  );
});

test('where items live for a day, the answer says so, and does not ask for more data', async () => {
  const study = studyWith(log((user, time) => `${time}-${user % 8}`));
  expect([newItemsSection.applies(study), newItemsSection.applies(studyWith(habits(20)))]).toEqual([
    true,
    false,
  ]);
  expect(await wordsOf(newItemsSection, study)).toMatch(/^100\s%.* new items/);
  expect(await wordsOf(serveSection, study)).toMatch(/^Serve the newest items/);
});

test('the goal among equally deep kinds goes by what came before the cut', () => {
  const goals = ['view', 'click'].map((late) =>
    goalsOf(
      studyWith(
        habits(20).map((row) => ({ ...row, kind: row.time >= 20 ? late : row.time < 9 ? 'click' : 'view' })),
      ),
    ),
  );
  expect(goals).toEqual([['click'], ['click']]);
});
