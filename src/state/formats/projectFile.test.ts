import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { buildDataset } from '../../io/read/building/buildDataset';
import { fromLink } from './link';
import { readProject, writeProject } from './projectFile';
import { importsFit } from './projectSchema';

vi.hoisted(() => vi.stubGlobal('addEventListener', () => {}));
vi.mock('../../workers/engine', () => ({ engine: {} }));

const fixture = (name) => readFileSync(new URL(`../../testing/formats/${name}`, import.meta.url));
const saved = fixture('format-1.tangency');
const open = (bytes) => readProject('work.tangency', new Blob([bytes]));

/** The saved project with its manifest or files changed, in a sound archive. */
function edited(change) {
  const files = unzipSync(saved);
  const manifest = JSON.parse(strFromU8(files['project.json']));
  change(manifest, files);
  return zipSync({ ...files, 'project.json': strToU8(JSON.stringify(manifest)) });
}

const pins = [
  { user: '3', b: 2, n: 3, model: 'bpr', estimator: 'paper', title: 'Tom & <Jerry>', note: 'Déjà vu' },
  { user: '3', b: 0.5, n: 4, model: 'import:Synthetic lists', estimator: 'paper' },
];

// The two files of format 1 are never made again: every later release has to open them as they are.
test('a project of format 1 opens', async () => {
  const { link, dataset, imports, answers } = await open(saved);
  expect(dataset).toMatchObject({ name: 'Synthetic shop', scale: { feedback: 'ratings', min: 1, max: 5 } });
  expect([dataset.userIds.length, dataset.itemIds.length, dataset.ratings.value.length]).toEqual([
    40, 30, 480,
  ]);
  expect(imports).toMatchObject([{ id: 'Synthetic lists', name: 'Synthetic lists' }]);
  expect(importsFit(imports, dataset)).toBe(true);
  expect(answers).toEqual([{ first: '1', second: '2', reply: 'second' }]);
  expect(fromLink(link).state).toMatchObject({
    view: 'cases',
    data: { id: dataset.fingerprint },
    settings: { seed: 7, b: 2 },
    sections: { cases: { pins } },
  });
});

test('a link of format 1 opens', () => {
  const { state, remarks } = fromLink(fixture('format-1.link').toString().trim());
  expect(remarks.filter((remark) => !remark.includes('may give other numbers'))).toEqual([]);
  expect(state).toMatchObject({
    view: 'cases',
    data: { id: 'demo' },
    user: '3',
    settings: { seed: 7, b: 2, n: 3, rule: 'Lin', bpr: { epochs: 20 } },
    sections: { cases: { pins: [pins[0]], attributes: false } },
  });
});

test('comparisons, times, folds and factors come back as they were', async () => {
  const dataset = buildDataset(
    [
      { user: '007', item: 'a', other: 'b', value: 1, time: 10 },
      { user: '007', item: 'c', other: 'b', value: 0.5, time: 20, test: true },
      { user: 'é', item: 'a', value: 4 },
    ],
    { name: 'pairs', attributes: new Map([['$array', new Map([['é', 'x']])]]) },
  );
  const padded = Float32Array.of(9, 1, 2, 3);
  const train = {
    kind: 'factors',
    size: 1,
    user: Float32Array.of(1, 2),
    item: padded.subarray(1),
    hasUser: Uint8Array.of(1, 1),
    hasItem: Uint8Array.of(1, 0, 1),
  };
  const project = {
    link: '#/data',
    dataset,
    imports: [{ id: 'f', name: 'g', fingerprint: 'f', split: 's', train }],
    answers: [],
    figures: { plot: { caption: 'Mine' } },
  };
  expect([dataset.time.length, dataset.folds.test.length]).toEqual([2, 2]);
  const read = await open(await writeProject(project));
  expect(read).toEqual({ ...project, format: 3 });
  expect(importsFit(read.imports, dataset)).toBe(true);
  expect(importsFit([{ train: { ...train, size: 2 } }], dataset)).toBe(false);
});

test('events and the attributes of items come back as they were', async () => {
  const dataset = buildDataset(
    [
      { user: 'u', item: 'a', value: 1, time: 10, kind: 'view' },
      { user: 'u', item: 'a', value: 2, time: 20, kind: 'purchase' },
      { user: 'v', item: 'b', value: 1, time: 30, kind: 'view' },
    ],
    { name: 'shop', feedback: 'likes', itemAttributes: new Map([['price', new Map([['a', '9.5']])]]) },
  );
  const project = { link: '#/data', dataset, imports: [], answers: [], figures: {} };
  expect([dataset.events.kinds, dataset.itemAttributes.length]).toEqual([['view', 'purchase'], 1]);
  expect(await open(await writeProject(project))).toEqual({ ...project, format: 3 });
  dataset.events.kind[0] = 2;
  await expect(open(await writeProject(project))).rejects.toThrow('do not fit together');
});

const arrayOf = (files, { $array }) => files[$array];

test.each([
  ['empty', new Uint8Array(), 'is cut off, or is no zip archive'],
  ['cut off', saved.subarray(0, saved.length / 2), 'is cut off, or is no zip archive'],
  ['with a byte changed', saved.map((byte, at) => (at === 300 ? ~byte : byte)), 'is damaged or cut off'],
  ['another archive', zipSync({ 'u.data': strToU8('1\t1\t5') }), 'it has no project.json'],
  ['without JSON', zipSync({ 'project.json': strToU8('{') }), 'project.json cannot be read'],
  ['without a format', zipSync({ 'project.json': strToU8('null') }), 'it names no format'],
  [
    'newer',
    edited((m) => Object.assign(m, { format: 4, engine: '9.0.0', dataset: 1 })),
    /format 4, from Tangency 9\.0\.0.*Update Tangency/,
  ],
  [
    'without an array',
    edited((m, files) => delete files[m.dataset.ratings.value.$array]),
    'dataset.ratings.value is missing',
  ],
  [
    'with an item out of range',
    edited((m, files) => (arrayOf(files, m.dataset.ratings.item)[2] = 1)),
    'do not fit together',
  ],
  ['short of a title', edited((m) => m.dataset.titles.pop()), 'do not fit together'],
  [
    'with another rating',
    edited((m, files) => (arrayOf(files, m.dataset.ratings.value)[1] ^= 1)),
    'not the one that was saved',
  ],
  ['with a strange answer', edited((m) => (m.answers[0].reply = 'maybe')), 'answers.0.reply'],
])('a file that is %s is refused by name', async (_, bytes, cause) => {
  const error = await open(bytes).catch((refusal) => refusal);
  expect(error.name).toBe('Refusal');
  expect(error.message).toMatch(/^work\.tangency/);
  expect(error.message).toMatch(cause);
});
