import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { mean, range } from 'd3';
import { beforeEach, expect, test, vi } from 'vitest';
import { openPaths } from '../api/files';
import { studyOf } from '../api/study';
import { openStudy } from './openStudy';
import { parts } from '../engine/data/slices';
import { splitFingerprint, withComparableImports } from '../engine/models/importSplits';
import { modelLists } from '../engine/models/modelLists';
import { valuation } from '../engine/plan/hits';
import { modelTable } from '../engine/scores/modelTable';
import { plainPolicy } from '../engine/scores/plain';
import { remarks } from '../engine/scores/remarks';
import { rowOf } from '../engine/scores/tables';
import { vary } from '../engine/study';
import { describeOutput } from '../io/read/models/describeOutput';
import { dropKind } from '../io/read/models/dropKind';
import { readImport } from '../io/read/models/readImport';
import { sliceCsv } from '../io/write/slices';
import { describeRemarks } from '../reports/remarks';
import { automatic, inlineEngine } from '../testing/engine';
import { filesOf } from '../testing/files';
import { withStudyOptions } from './studyOptions';

// Each file has the shape of a real one, and invented values.
const folder = `${import.meta.dirname}/../testing/cases/models/`;
const engine = inlineEngine();
beforeEach(() => void vi.spyOn(console, 'error').mockImplementation(() => {}));

/** The study of a command line, in which `@` stands for the folder of cases. */
async function open(line) {
  const words = `${line} --no-tune`.split(' ').map((word) => word.replace('@', folder));
  const command = withStudyOptions(new Command().argument('<files...>')).parse(words, { from: 'user' });
  return studyOf(...(await openStudy(command.args, command.opts()))).study;
}

const scoresOf = async (study, measure = 'NDCG@5') =>
  (await engine.get(rowOf(study, 'test', plainPolicy('import:Imported'), [measure]))).scores[0];
const ndcg = async (flags) => mean(await scoresOf(await open(`@small --model ${flags}`)));

test.each(['small-score.csv', 'small-predicted.csv'])('%s needs no question', async (file) =>
  expect(await ndcg(`@${file}`)).toBeCloseTo(0.2641, 4),
);

test.each([
  ['small-relevance.csv', /which column ranks/, '--model-columns user,item,score'],
  ['small-run.trec', /which column ranks/, '--model-columns user,-,item,rank,-,-'],
  ['small-ties.csv', /every score is equal/, '--model-order rows'],
  ['small-offby1.csv', /look like positions from 0/, '--model-from-zero both'],
])('%s asks, and its first choice gives the score of the clean file', async (file, cause, flags) => {
  const { question } = await ndcg(`@${file}`).catch((error) => error);
  expect([question.cause, question.choices[0].flags]).toEqual([expect.stringMatching(cause), flags]);
  expect(await ndcg(`@${file} ${flags}`)).toBeCloseTo(0.2641, 4);
});

test('an option can be for one import alone', async () => {
  const both = '@small-score.csv --model Run=@small-run.trec --model-columns';
  expect(await ndcg(`${both} Run=user,-,item,rank`)).toBeCloseTo(0.2641, 4);
  await expect(ndcg('@small-score.csv --model-order Ran=rows')).rejects.toThrow(
    'No imported model is named “Ran”',
  );
});

test('a test file of other users is refused', () =>
  expect(open('@small/train.csv --test @other-ids-test.csv')).rejects.toThrow(/No test user is in training/));

test.each([
  ['rangeindex_factors', /^\d+ factors for 12 users and 20 items/],
  ...['lenskit_recs.parquet', 'recs_databricks', 'recs_empty_first', 'surprise.csv'].map((name) => [
    name,
    /^lists of up to 20 for 12 users/,
  ]),
])('%s is imported, and is never taken for a dataset', async (name, contents) => {
  const { dataset, imports } = await open(`@../data/base.csv --model @${name}`);
  expect(describeOutput(imports[0].train)).toMatch(contents);
  expect(await dropKind(await openPaths([folder + name]), dataset)).toEqual({ kind: 'model' });
});

test('ids that a spreadsheet would run go out guarded, and come back in any format', async () => {
  const study = await open('@dash_ids.csv --model @dash_lists.parquet');
  expect(describeOutput(study.imports[0].train)).toContain('for 12 users');
  const train = [...sliceCsv(study.dataset, await engine.get(parts(study)), 'train')].join('');
  expect(train).toContain("'-Xy12_q");
  expect(train).not.toMatch(/^"?-/m);
  const { report } = await readImport(filesOf({ 'lists.csv': train }), study.dataset);
  expect(report.users).toMatchObject({ matched: 12, unknown: 0 });
});

test('users whom an import leaves without an item score nothing, are counted, and are delivered the popular list', async () => {
  const whole = await open('@small --model @small-score.csv');
  const rowsOf = (name) =>
    readFileSync(folder + name, 'utf8')
      .trim()
      .split('\n')
      .slice(1);
  // Users 1 to 4 are offered only what they have seen, and users 5 to 8 are not in the model.
  const rows = [
    ...rowsOf('small/train.csv').filter((row) => parseInt(row) <= 4),
    ...rowsOf('small-score.csv').filter((row) => parseInt(row) > 8),
  ];
  const { output } = await readImport(
    filesOf({ 'top.csv': ['user,item,score', ...rows].join('\n') }),
    whole.dataset,
  );
  const study = { ...whole, imports: [{ ...whole.imports[0], fingerprint: 'part', train: output }] };
  const [before, after] = await Promise.all([whole, study].map((one) => scoresOf(one, 'P@5')));
  expect([...after]).toEqual([...before].fill(0, 0, 8));
  expect(describeRemarks(study, await engine.get(remarks(study)), []).join()).toContain(
    'nothing to recommend to 8 scored users',
  );
  const delivered = await engine.get(modelLists(study, 'delivery', 'import:Imported'));
  expect([...delivered.fallback.subarray(0, 8)]).toEqual(range(8).fill(1));
});

test('on a timeline an import with both runs is scored, and is a source of hits', async () => {
  const study = await open('@../data/base.csv --split time --model @surprise.csv --fit-model @surprise.csv');
  const { rows } = await engine.get(modelTable(study, automatic));
  expect(rows.map(({ policy }) => policy)).toContainEqual(plainPolicy('import:Imported'));
  const { sources } = await engine.get(valuation(study, 'test'));
  expect(sources).toContainEqual(await engine.get(modelLists(study, 'test', 'import:Imported')));
});

test('an import stays only while the rows that it was trained on do', async () => {
  const runs = '--model @small-score.csv --fit-model @small-score.csv';
  const under = async (study, patch) => {
    const split = await engine.get(splitFingerprint(study));
    const changed = { ...vary(study, patch), imports: [{ ...study.imports[0], split }] };
    const { imports, leftOut } = withComparableImports(changed, await engine.get(splitFingerprint(changed)));
    return [imports.flatMap((entry) => ['train', 'fit'].filter((run) => entry[run])), leftOut.length];
  };
  const [random, fixed] = await Promise.all([open(`@small --split random ${runs}`), open(`@small ${runs}`)]);
  expect(await under(random, { liked: 3, n: 10 })).toEqual([['train', 'fit'], 0]);
  expect(await under(random, { seed: 9 })).toEqual([[], 1]);
  expect(await under(fixed, { seed: 9 })).toEqual([['train'], 0]);
  expect(await under(fixed, { split: 'random' })).toEqual([[], 1]);
});
