import { execFileSync } from 'node:child_process';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { evaluation } from '../api/evaluate';
import { gather } from '../engine/runtime/task';
import { buildDataset } from '../io/read/building/buildDataset';
import { automatic, inlineEngine, studyOf } from '../testing/engine';
import { tinyLog } from '../testing/tinyLog';
import { Report } from '../views/results/Report';
import { text } from './section';
import { reportFile, sections, sectionsOf } from './sections';

vi.hoisted(() =>
  ['matchMedia', 'addEventListener'].forEach((name) => vi.stubGlobal(name, () => new EventTarget())),
);
vi.mock('../workers/engine', () => ({ engine: {} }));
vi.mock('../api/nodeEngine', () => ({ withEngine: (_, work) => work(inlineEngine()) }));
// A page that is rendered once cannot wait, so it is handed the toy's numbers.
vi.mock('../state/useTask', () => ({
  useTask: (_, ...args) => ({ args, value: args[0] === toy ? { numbers: { users: 90 } } : undefined }),
}));

// The new file,
const toy = {
  id: 'toy',
  title: 'A toy',
  level: 'answer',
  applies: () => true,
  numbers: ({ dataset }) => gather({ users: dataset.userIds.length }),
  write: (_, { users }) => ({
    blocks: [
      text(`Toys for ${users}.`),
      { kind: 'table', id: 'toys', title: 'Toys', table: () => ({ columns: ['Kind'], rows: [['Kite']] }) },
    ],
    json: { toys: users },
  }),
};
// and the one line.
sections.unshift(toy);

const study = studyOf(buildDataset(tinyLog(), { name: 'log' }));

test.each([
  [
    'page',
    () => renderToStaticMarkup(<Report sections={sectionsOf(study)} study={study} choice={automatic} />),
  ],
  [
    'command',
    async () => (await evaluation({ ...study, models: [], warnings: [] }, {}, { answerOnly: true })).text,
  ],
  ['HTML', () => reportFile('html', study, automatic, inlineEngine())],
  [
    'PDF',
    async () =>
      execFileSync('pdftotext', ['-', '-'], {
        input: await reportFile('pdf', study, automatic, inlineEngine()),
        encoding: 'utf8',
      }),
  ],
])('a new section appears in the %s', async (_, write) => {
  expect(await write()).toMatch(/A toy[^]*Toys for 90\.[^]*Kite/);
});
