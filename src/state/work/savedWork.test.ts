import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { readSettingsFile } from '../../engine/settings/settingsFile';
import { restoreStorage, storageOfFormat1 } from '../../testing/storage';
import { csv, idle, newProfile, noticesOf, sessionOf } from '../../testing/tabs';

/** Six users who rate items 2 to 5, and one rating of item 1, which a minimum of 2 for each item removes. */
const rows = [1, 2, 3, 4, 5, 6].flatMap((user) =>
  [2, 3, 4, 5].map((item) => [user, item, 1 + ((user * item) % 5)]),
);
const ratings = csv('films.csv', [['user', 'item', 'rating'], [1, 1, 5], ...rows]);
/** What that minimum leaves. */
const dense = csv('dense.csv', [['user', 'item', 'rating'], ...rows]);
const titles = (word, items = [1, 2, 3, 4, 5]) =>
  csv('titles.csv', [['item', 'title'], ...items.map((item) => [item, `${word} ${item}`])]);

const pin = (b) => ({ user: '2', b, n: 3, model: 'bpr', estimator: 'paper' });
const allPins = (tab) => [...tab.getCaseStudy().pins, ...tab.getCaseStudy().aside];

/** Lists of items 1 and 3 for everyone, known by their scores. */
function lists(tab, mark) {
  const { userIds, itemIds } = sessionOf(tab).dataset;
  const item = Int32Array.from(userIds.flatMap(() => (itemIds[0] === '1' ? [0, 2] : [1, -1])));
  return {
    name: 'top',
    split: 'a split',
    train: { kind: 'lists', depth: 2, item, score: new Float32Array(item.length).fill(mark) },
  };
}
const markOf = (entry) => entry.train.score[0];

const filter = (tab, minPerItem) => tab.correct(tab.useDrafts.getState().open, { minPerItem });

/** The acts of a user. `made` is what they would expect to find: each thing by its mark, with its latest text. */
function actsOn(made, deliver) {
  const undo = (tab, revive) => made.undos.push({ run: sessionOf(tab).notices.at(-1).action.run, revive });
  const among = (all, choice) => all[choice % all.length];
  const ownPin = (tab, choice) =>
    among(
      allPins(tab).filter(({ b }) => made.pins.has(b)),
      choice,
    );
  /** Runs an act on the dataset as a whole. A user takes longer to change tabs than a message does. */
  const inStep = (act) => async (tab, mark) => {
    await deliver();
    await act(tab, mark);
    await deliver();
  };
  return {
    pin(tab, mark) {
      tab.addPin(pin(mark));
      made.pins.set(mark, undefined);
    },
    note(tab, mark, choice) {
      const found = ownPin(tab, choice);
      if (!found || tab.isVisitingPins()) return;
      tab.editPin(found.id, { note: `note ${mark}` });
      made.pins.set(found.b, `note ${mark}`);
    },
    reorder: (tab, _, choice) => allPins(tab).length && tab.moveEarlier(among(allPins(tab), choice).id),
    arrange: (tab, mark) => tab.arrangePins([pin(mark + 0.25)], { history: false }),
    async unpin(tab, _, choice) {
      const found = ownPin(tab, choice);
      if (!found || tab.isVisitingPins()) return;
      const note = made.pins.get(found.b);
      made.pins.delete(found.b);
      await tab.removePin(found);
      undo(tab, () => made.pins.set(found.b, note));
    },
    import(tab, mark) {
      tab.addImport(lists(tab, mark));
      made.imports.set(mark, 'top');
    },
    rename(tab, mark, choice) {
      const entry = among(sessionOf(tab).imports, choice);
      if (!entry || !made.imports.has(markOf(entry))) return;
      tab.renameImport(entry, `name ${mark}`);
      made.imports.set(markOf(entry), `name ${mark}`);
    },
    async unimport(tab, _, choice) {
      const entry = among(sessionOf(tab).imports, choice);
      if (!entry || !made.imports.has(markOf(entry))) return;
      const name = made.imports.get(markOf(entry));
      made.imports.delete(markOf(entry));
      await tab.removeImport(entry);
      undo(tab, () => made.imports.set(markOf(entry), name));
    },
    async undo() {
      const last = made.undos.pop();
      await last?.run();
      last?.revive();
    },
    caption(tab, mark, choice) {
      tab.editFigure('plot', { [`field ${choice % 3}`]: mark });
      made.figure[`field ${choice % 3}`] = mark;
    },
    answer(tab, _, choice) {
      const { dataset } = sessionOf(tab);
      const answer = {
        first: dataset.itemIds[0],
        second: `${3 + (choice % 3)}`,
        reply: choice % 2 ? 'first' : 'second',
      };
      const seen = tab.getAnswers(dataset).filter(({ first }) => dataset.itemIds.includes(first));
      tab.setAnswers(dataset, [...seen, answer]);
      made.answers.push(answer);
    },
    moveB: (tab, mark) => tab.setSettings({ b: mark }),
    link: (tab, mark, choice) =>
      tab.openLink(
        {
          ...tab.useView.getState(),
          embed: choice % 3 ? undefined : 'case-study',
          sections: { cases: choice % 4 ? { pins: [{ ...pin(mark + 0.5), note: 'theirs' }] } : '{"pi' },
        },
        false,
      ),
    keep: (tab) => tab.keepPins(),
    async project(tab) {
      const blob = await tab.saveProject(sessionOf(tab).dataset);
      await tab.openProject({ path: 'work.tangency', blob });
    },
    dropAgain: inStep((tab) => tab.openFiles([ratings])),
    correct: inStep(async (tab, mark) => {
      await tab.openFiles([ratings]);
      await filter(tab, mark % 2 ? 2 : undefined);
    }),
    deleteAndUndo: inStep(async (tab) => {
      await tab.deleteEntry(tab.entryOf(tab.useView.getState().data.id));
      await deliver();
      await sessionOf(tab).notices.at(-1).action.run();
    }),
    deliver,
  };
}

test('after random acts in two tabs, all that was saved and not deleted is there, in both and in a new one', async () => {
  const names = Object.keys(actsOn());
  const act = fc.tuple(fc.nat(1), fc.constantFrom(...names), fc.nat(11));
  const property = fc.asyncProperty(fc.array(act, { minLength: 60, maxLength: 80 }), async (acts) => {
    const { newTab, deliver } = newProfile();
    const first = await newTab();
    await first.openFiles([ratings, titles('Film')]);
    const tabs = [first, await newTab()];
    const made = { pins: new Map(), imports: new Map(), figure: {}, answers: [], undos: [] };
    const perform = actsOn(made, deliver);
    for (const [at, [tab, name, choice]] of acts.entries()) {
      await perform[name](tabs[tab], at + 1, choice);
      await idle();
    }
    await deliver();

    for (const tab of [...tabs, await newTab()]) {
      tab.showOwnPins();
      const { dataset, imports } = sessionOf(tab);
      const pins = allPins(tab).map(({ b, note }) => [b, note]);
      const named = imports.map((entry) => [markOf(entry), entry.name.replace(/^top.*/, 'top')]);
      expect(pins).toEqual(expect.arrayContaining([...made.pins]));
      expect(named).toEqual(expect.arrayContaining([...made.imports]));
      for (const { train } of imports)
        expect([...train.item].map((item) => dataset.itemIds[item])).toContain('3');
      expect(new Set(imports.map(({ id }) => id)).size).toBe(imports.length);
      expect(tab.recordsOf(dataset.fingerprint, 'figure').get('plot') ?? {}).toEqual(made.figure);
      expect(tab.getAnswers(dataset)).toEqual(expect.arrayContaining(made.answers));
      expect(dataset.titles.at(-1)).toBe('Film 5');
      expect(tab.useLibrary.getState().entries).toHaveLength(1);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 6, endOnFailure: true });
});

test('random corrections, filters, reloads and undos on two related datasets lose none, nor any work', async () => {
  const [pins, imports] = [
    (tab) => allPins(tab).map(({ b }) => b),
    (tab) => sessionOf(tab).imports.map(markOf),
  ];
  const answers = (tab) => tab.getAnswers(sessionOf(tab).dataset).map(({ second }) => Number(second));
  const openId = (tab) => tab.useView.getState().data.id;
  const names = ['open', 'filter', 'filter', 'correct', 'work', 'work', 'reload', 'deleteAndUndo', 'unpin'];
  const act = fc.tuple(fc.constantFrom(...names), fc.nat(5));
  const property = fc.asyncProperty(fc.array(act, { minLength: 25, maxLength: 30 }), async (acts) => {
    const { newTab, reload } = newProfile();
    let tab = await newTab();
    /** For each dataset, the marks of its work. The first is also its seed. */
    const expected = [];
    async function work(mark) {
      const marks = expected.find((some) => some[0] === tab.useView.getState().settings.seed);
      tab.addPin(pin(mark));
      tab.addImport(lists(tab, mark));
      tab.edit(tab.rowsOfAnswers(openId(tab), [{ first: '2', second: `${mark}`, reply: 'first' }]));
      if (marks) return marks.push(mark);
      tab.setSettings({ seed: mark });
      expected.push([mark]);
    }
    async function correct(change) {
      if (tab.useDrafts.getState().open?.id !== openId(tab)) await tab.openFiles([ratings]);
      await tab.correct(tab.useDrafts.getState().open, change);
    }
    const undo = () => sessionOf(tab).notices.at(-1).action.run();
    const perform = {
      open: (choice) => tab.openFiles([choice % 2 ? ratings : dense]),
      filter: (choice) => correct({ minPerItem: choice % 2 ? 2 : undefined }),
      correct: (choice) => correct({ scale: choice % 3 ? undefined : [0, 10] }),
      work: (_, mark) => pins(tab).length && work(mark),
      reload: async () => (tab = await reload()),
      deleteAndUndo: () => tab.deleteEntry(tab.entryOf(openId(tab))).then(undo),
      unpin: () => pins(tab).length && tab.removePin(allPins(tab)[0]).then(undo),
    };
    for (const [at, file] of [dense, ratings].entries()) {
      await tab.openFiles([file]);
      tab.setSettings({ seed: 1 });
      await work(101 + at);
    }
    for (const [at, [name, choice]] of acts.entries()) {
      await perform[name](choice, at + 2);
      await idle();
    }

    tab = await reload();
    const found = [];
    for (const { id } of tab.useLibrary.getState().entries) {
      await tab.reopen(id);
      if (!pins(tab).length) continue;
      expect([imports(tab), answers(tab)]).toEqual([pins(tab), pins(tab)]);
      expect(tab.useView.getState().settings.seed).toBe(pins(tab)[0]);
      found.push(pins(tab));
    }
    expect(found.sort((a, b) => a[0] - b[0])).toEqual(expected);
  });
  await fc.assert(property, { seed: 31, numRuns: 8, endOnFailure: true });
});

test('a filter that gives a stored dataset, and is lifted, leaves both with their names and work', async () => {
  const tab = await newProfile().newTab();
  const shown = () => [sessionOf(tab).dataset.name, ...allPins(tab).map(({ b }) => b)];
  for (const [at, file] of [dense, ratings].entries()) {
    await tab.openFiles([file]);
    tab.addPin(pin(at + 1));
  }
  await filter(tab, 2);
  expect([shown(), noticesOf(tab)]).toEqual([['dense', 1], expect.stringContaining('its own work')]);
  await filter(tab, undefined);
  expect(shown()).toEqual(['films', 2]);
  expect(
    tab.useLibrary
      .getState()
      .entries.map(({ name }) => name)
      .sort(),
  ).toEqual(['dense', 'films']);
});

test('after a correction, defaults follow the data, and a typed threshold stays only if it is asked to', async () => {
  const tab = await newProfile().newTab();
  const settings = () => tab.useView.getState().settings;
  const correct = (change) => tab.correct(tab.useDrafts.getState().open, change);
  const day = (at) => 1.7e9 + 86_400 * at;
  const log = Array.from({ length: 12_000 }, (_, at) => [
    at % 400,
    (at * 7) % 61,
    1 + ((at % 7) % 5),
    1 + (at % 10),
    day(at / 20),
  ]);
  await tab.openFiles([csv('both.csv', [['user', 'item', 'rating', 'points', 'time'], ...log])]);
  expect(settings()).toMatchObject({ split: 'time', liked: null });
  await correct({ columns: ['user', 'item', 'rating', '-', '-'] });
  tab.setSettings({ liked: 4 });
  await correct({ columns: ['user', 'item', 'rating', '-', 'time'] });
  expect(settings()).toMatchObject({ split: 'time', liked: 4 });
  await correct({ columns: ['user', 'item', '-', 'rating', 'time'] });
  expect([settings().liked, sessionOf(tab).notices.at(-1).action.label]).toEqual([null, 'Keep 4']);
});

test('a correction of the titles’ encoding or column takes, also without the ratings after a reload', async () => {
  const { newTab } = newProfile();
  const bytes = Buffer.from(
    `id,a,b\n${[1, 2, 3, 4, 5].map((id) => `${id},\xc4\xe0 ${id},Yes ${id}`).join('\n')}`,
    'latin1',
  );
  const file = { path: 'names.csv', blob: new Blob([bytes]) };
  const second = { file: 'names.csv', id: 0, title: 1 };
  for (const reloaded of [true, false]) {
    let tab = await newTab();
    await tab.openFiles([reloaded ? ratings : dense]);
    if (reloaded) tab = await newTab();
    const titleAfter = async (change, added) => {
      await tab.correct(tab.useDrafts.getState().refused ?? tab.draftForLabels(), change, added);
      return sessionOf(await newTab()).dataset.titles.at(-1);
    };
    expect(await titleAfter({}, [file])).toBe('Item 5');
    expect(await titleAfter({ encoding: 'windows-1252', titles: reloaded ? undefined : second })).toBe(
      'Äà 5',
    );
    expect(await titleAfter({ encoding: 'windows-1251' })).toBe('Да 5');
    expect(await titleAfter({ titles: { ...second, title: 2 } })).toBe('Yes 5');
    expect(noticesOf(tab)).not.toContain('stored ones are kept');
  }
});

test('titles outlast a drop without them, half of them, and another dataset’s, until they are replaced', async () => {
  const tab = await newProfile().newTab();
  const shown = () => sessionOf(tab).dataset.titles.join();
  const users = csv('users.csv', [
    ['user', 'plan'],
    ...[1, 2, 3, 4, 5, 6].map((user) => [user, user % 2 ? 'free' : 'paid']),
  ]);
  await tab.openFiles([ratings, titles('Film', [1, 2, 3]), users]);
  await tab.openFiles([ratings]);
  await tab.openFiles([titles('Film', [3, 4, 5])]);
  const all = 'Film 1,Film 2,Film 3,Film 4,Film 5';
  expect([shown(), sessionOf(tab).dataset.attributes[0].name]).toEqual([all, 'plan']);

  await tab.openFiles([titles('Book')]);
  expect([shown(), noticesOf(tab)]).toEqual([all, expect.stringContaining('“Film 1” to “Book 1”')]);
  await sessionOf(tab).notices.at(-1).action.run();
  expect([shown(), sessionOf(tab).dataset.attributes.length]).toEqual([all.replaceAll('Film', 'Book'), 1]);
  await sessionOf(tab).notices.at(-1).action.run();
  expect(shown()).toBe(all);
});

test('a filter carries settings, titles and models over, and lifting it brings back what it left out', async () => {
  const { newTab } = newProfile();
  const tab = await newTab();
  await tab.openFiles([ratings, titles('Film')]);
  const entry = tab.addImport(lists(tab, 7));
  tab.setSettings({ split: 'given', liked: 3 });
  await tab.openFiles([ratings]);
  await filter(tab, 2);
  const listed = (one) =>
    Array.from(
      sessionOf(one).imports[0].train.item.subarray(0, 2),
      (item) => sessionOf(one).dataset.titles[item],
    );
  for (const one of [tab, await newTab()]) {
    expect(one.useView.getState().settings).toMatchObject({ split: 'given', liked: 3, model: 'import:top' });
    expect(listed(one)).toEqual(['Film 3', undefined]);
  }
  await filter(tab, undefined);
  expect([listed(tab), sessionOf(tab).imports]).toEqual([['Film 1', 'Film 3'], [entry]]);
});

test('a link’s or a paper’s settings are only looked at, and two tabs’ changes are both kept', async () => {
  const { newTab } = newProfile();
  const first = await newTab();
  await first.openFiles([ratings]);
  const [second, visitor, reader] = [await newTab(), await newTab(), await newTab()];
  reader.tryProtocol('zhang', sessionOf(reader).dataset);
  await visitor.openLink(
    visitor.fromLink(`#/explore?data=${first.useView.getState().data.id}&seed=9&user=4`).state,
    false,
  );
  first.setSettings({ seed: 3 });
  second.setSettings({ b: 8 });
  visitor.setSettings({ b: 99 });
  await vi.waitFor(
    async () =>
      expect((await newTab()).useView.getState()).toMatchObject({
        settings: { seed: 3, b: 8, preset: 'advice' },
        user: undefined,
      }),
    { timeout: 20_000, interval: 300 },
  );
});

test('a project whose model has the id of another here keeps its own pins on it', async () => {
  const tab = await newProfile().newTab();
  const blob = new Blob([readFileSync(new URL('../../testing/formats/format-1.tangency', import.meta.url))]);
  await tab.openProject({ path: 'work.tangency', blob });
  await tab.removeImport(sessionOf(tab).imports[0]);
  tab.addImport(lists(tab, 7), 'Synthetic lists');
  await tab.openProject({ path: 'work.tangency', blob });
  expect(sessionOf(tab).imports.map(({ id }) => id)).toEqual(['Synthetic lists', 'Synthetic lists 2']);
  expect(tab.getCaseStudy()).toMatchObject({
    visiting: true,
    pins: [{}, { model: 'import:Synthetic lists 2' }],
  });
  tab.keepPins();
  expect(allPins(tab).map(({ model }) => model)).toEqual([
    'bpr',
    'import:Synthetic lists 2',
    'import:Synthetic lists',
  ]);
});

// The files of format 2 are never made again either.
const format2 = (kind) => readFileSync(new URL(`../../testing/formats/format-2.${kind}`, import.meta.url));
const pinsOfFormat2 = [
  { user: '30', title: 'Light & <bold>', note: 'Déjà vu a', estimator: 'learned', model: 'blend', b: null },
  { user: '50', title: 'Learned', note: 'Déjà vu b', estimator: 'learned', model: 'blend', b: null },
  { user: '70', title: 'Paper', note: 'Déjà vu c', estimator: 'paper', b: 2 },
  { user: '90', title: 'Imported', note: 'Déjà vu d', model: 'import:My lists', b: null },
];

const meantByFormat1 = {
  preset: 'advice',
  split: 'random',
  model: 'bpr',
  baseline: 'pop',
  estimator: 'paper',
  rule: 'Dom',
};

test('settings that a link or the storage of format 1 leaves out are those of 0.1.0', async () => {
  const { newTab } = newProfile();
  const dump = JSON.parse(storageOfFormat1);
  for (const choices of Object.values(dump.stores.choices)) choices.settings = { seed: 7 };
  await restoreStorage(JSON.stringify(dump));
  const tab = await newTab();
  const spelledOut = JSON.parse(storageOfFormat1).stores.choices.demo.settings;
  for (const { settings } of [tab.useView.getState(), tab.fromLink('#/explore?v=1&seed=7').state]) {
    expect(settings).toMatchObject({
      ...spelledOut,
      ...meantByFormat1,
      seed: 7,
      b: null,
      bpr: { epochs: 100 },
    });
    expect(settings.tune).toBeFalsy();
  }
});

describe.each([
  [
    'storage',
    async (profile) => {
      await restoreStorage(format2('storage').toString());
      return profile.newTab();
    },
  ],
  [
    'project',
    async (profile) => {
      const tab = await profile.newTab();
      await tab.openProject({ path: 'work.tangency', blob: new Blob([format2('tangency')]) });
      return tab;
    },
  ],
])('the %s of 0.2.0', (_, open) => {
  test('opens whole, with one message that the method has changed', async () => {
    const tab = await open(newProfile());
    const { dataset, imports, notices } = sessionOf(tab);
    expect([dataset.name, imports.map(({ name }) => name)]).toEqual(['log', ['My lists']]);
    expect(tab.useView.getState().settings).toMatchObject({
      n: 4,
      b: null,
      estimator: 'learned',
      model: null,
    });
    expect(tab.getCaseStudy()).toMatchObject({ options: { history: false }, pins: pinsOfFormat2 });
    expect(tab.getAnswers(dataset)).toHaveLength(2);
    expect(notices.filter(({ text }) => text.includes('earlier method'))).toHaveLength(1);
  });
});

describe('a log with repeats', () => {
  const log = (first) =>
    csv('log.csv', [
      ['user', 'item', 'rating', 'time'],
      [1, 2, 1, first],
      ...rows.map((row, at) => [...row, 1.7e9 + at]),
    ]);
  const openId = (tab) => tab.useView.getState().data.id;

  test('is told from one whose earlier repeat has another time', async () => {
    const tab = await newProfile().newTab();
    await tab.openFiles([log(1.6e9)]);
    tab.addPin(pin(1));
    await tab.openFiles([log(1.5e9)]);
    expect([tab.useLibrary.getState().entries.length, allPins(tab)]).toEqual([2, []]);
  });

  test.each(['before', 'after'])('is found by a link of 0.2.0 that is opened %s it', async (when) => {
    const tab = await newProfile().newTab();
    // The fingerprint that 0.2.0 gives this log.
    const follow = () =>
      tab.openLink(tab.fromLink('#/explore?v=2&data=737ced7666dab37f&user=4&seed=9').state, false);
    if (when === 'before') await follow();
    await tab.openFiles([log(1.6e9)]);
    if (when === 'after') await follow();
    expect(tab.useView.getState()).toMatchObject({ user: '4', settings: { seed: 9 } });
    expect([openId(tab), noticesOf(tab)]).toEqual([
      sessionOf(tab).dataset.fingerprint,
      expect.not.stringMatching(/not the|corrected/),
    ]);
  });

  test('is read with its cancelled orders for a link of 0.2.0, which read them', async () => {
    const tab = await newProfile().newTab();
    await tab.openLink(tab.fromLink('#/explore?v=2&data=37dd83cd76961696&user=4').state, false);
    const orders = [...rows, rows[1]].map(([user, item], at) => [
      user,
      item,
      1.7e9 + at,
      at ? 'paid' : 'cancelled',
    ]);
    await tab.openFiles([csv('orders.csv', [['user', 'item', 'time', 'status'], ...orders])]);
    expect([tab.useView.getState().user, tab.entryOf(openId(tab)).options.keep]).toEqual([
      '4',
      ['cancelled'],
    ]);
  });

  test('that was stored without its repeats gets them from its files, and keeps its work', async () => {
    const tab = await newProfile().newTab();
    await tab.openFiles([log(1.6e9)]);
    const { dataset } = sessionOf(tab);
    await tab.deleteEntry(tab.entryOf(openId(tab)));
    const merged = { ...dataset, events: undefined, fingerprint: '737ced7666dab37f' };
    await tab.store(merged, { id: merged.fingerprint, name: 'log', report: { files: [] }, converted: true });
    await tab.reopen(merged.fingerprint);
    tab.addPin(pin(1));
    await tab.reopen('demo');
    await tab.openFiles([log(1.6e9)]);
    expect([tab.useLibrary.getState().entries, allPins(tab)]).toMatchObject([
      [{ id: dataset.fingerprint }],
      [pin(1)],
    ]);
  });

  test('that 0.2.0 stored is one dataset with its link and its project', async () => {
    const { newTab } = newProfile();
    await restoreStorage(format2('storage').toString());
    const tab = await newTab();
    const id = openId(tab);
    const { state } = tab.fromLink(format2('link').toString().trim());
    await tab.openLink(state, false);
    expect([state.data.id === id, openId(tab), tab.useView.getState().user]).toEqual([false, id, '90']);
    await tab.openProject({ path: 'work.tangency', blob: new Blob([format2('tangency')]) });
    expect(tab.useLibrary.getState().entries.map((entry) => entry.id)).toEqual([id]);
  });
});

test('a link and a settings file of 0.2.0 open with the one model, at its own b', async () => {
  const { state, remarks } = (await newProfile().newTab()).fromLink(format2('link').toString().trim());
  const file = readSettingsFile(format2('settings').toString(), 'settings.json');
  expect(state).toMatchObject({ user: '90', sections: { cases: { pins: pinsOfFormat2 } } });
  for (const { settings } of [state, file])
    expect(settings).toMatchObject({ n: 4, b: null, estimator: 'learned', model: null, baseline: null });
  expect([remarks.filter((text) => text.includes('earlier method')).length, file.changed]).toEqual([1, true]);
});
