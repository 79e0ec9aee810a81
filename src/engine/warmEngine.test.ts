import { array, assert, asyncProperty, constantFrom } from 'fast-check';
import { expect, test } from 'vitest';
import { messageOf } from '../core/refusal';
import { buildDataset } from '../io/read/building/buildDataset';
import { sectionsOf } from '../reports/sections';
import { automatic, contentsOf, inlineEngine, studyOf } from '../testing/engine';
import { quickModels, tinyLog } from '../testing/tinyLog';
import { all } from './runtime/task';
import { vary } from './study';

const [dataset, other] = [1, 2].map((seed) => buildDataset(tinyLog({ users: 24, seed }), { name: 'log' }));

/** Lists that run through the items from a place of each user's own. */
function importOf({ userIds, itemIds }, name, stride) {
  const item = new Int32Array(20 * userIds.length).map(
    (_, at) => (stride * Math.floor(at / 20) + (at % 20)) % itemIds.length,
  );
  const output = { kind: 'lists', depth: 20, item, score: new Float32Array(item.length) };
  return { id: 'mine', name, fingerprint: String(stride), train: output, fit: output };
}

const start = studyOf(dataset, { ...quickModels, tune: false }, [importOf(dataset, 'Mine', 1)]);

async function report(engine, study) {
  try {
    const sections = sectionsOf(study);
    const numbers = await engine.get(all(sections.map((section) => section.numbers(study, automatic))));
    return sections.map((section, k) => {
      const written = section.write(study, numbers[k]);
      return { heading: written.heading, json: written.json, contents: contentsOf(written) };
    });
  } catch (error) {
    if (error.name !== 'Refusal') throw error;
    return messageOf(error);
  }
}

const patches = [
  { seed: 2 },
  { n: 3 },
  { liked: 5 },
  { split: 'time' },
  { split: 'latest' },
  { cutAt: 700 },
  { repeats: true },
  { model: 'itemknn' },
  { model: 'import:mine' },
  { baseline: 'ials' },
  { estimator: 'paper' },
  { estimator: 'learned' },
  { longOnly: false },
  { correlation: 'factors' },
  { greedyCovariance: 'latent' },
  { preset: 'zhang' },
  { tune: true },
  { ease: { regularisation: 2 } },
  { pop: { counts: 'ratings' } },
  { pmf: { centre: 'mean' } },
  { cut: { share: 0.5 } },
];
const changes = {
  ...Object.fromEntries(patches.map((patch) => [JSON.stringify(patch), (study) => vary(study, patch)])),
  rename: (study) => ({
    ...study,
    imports: study.imports.map((entry) => ({ ...entry, name: `${entry.name}!` })),
  }),
  'import again': (study) => ({ ...study, imports: [importOf(study.dataset, 'Mine', 7)] }),
  'other data': (study) => ({ ...study, dataset: other, imports: [importOf(other, 'Mine', 1)] }),
  'other attributes': (study) => {
    const values = study.dataset.userIds.map((_, user) => `group ${user % 2}`);
    return { ...study, dataset: { ...study.dataset, attributes: [{ name: 'group', values }] } };
  },
};

test('after any series of changes, a warm engine reports what a fresh one does', async () => {
  const warm = inlineEngine();
  await report(warm, start);
  await assert(
    asyncProperty(
      array(constantFrom(...Object.keys(changes)), { minLength: 1, maxLength: 4 }),
      async (names) => {
        let study = start;
        for (const name of names) await report(warm, (study = changes[name](study)));
        expect(await report(warm, study)).toEqual(await report(inlineEngine(), study));
      },
    ),
    { seed: 1, numRuns: 14 },
  );
});

test.each(['Var', 'Golden'])(
  'an import named %s has the numbers that it has under any other name',
  async (name) => {
    const engine = inlineEngine();
    const [plain, named] = await Promise.all(
      ['Mine', name].map(async (each) => {
        const study = studyOf(dataset, { ...quickModels, preset: 'zhang', model: 'import:mine' }, [
          importOf(dataset, each, 1),
        ]);
        return (await report(engine, study))[0].contents.find(({ rows }) => rows).rows;
      }),
    );
    expect(named.map((row) => row.slice(1))).toEqual(plain.map((row) => row.slice(1)));
    expect(new Set(named.map(([label]) => label)).size).toBe(named.length);
  },
);
