import { mean } from 'd3';
import { beforeAll, describe, expect, test } from 'vitest';
import { open } from '../../../api/open';
import { automatic, inlineEngine, studyOf } from '../../../testing/engine';
import { noRealData, realData } from '../../../testing/realData';
import { measuresOf } from '../../protocols/protocolOf';
import { all } from '../../runtime/task';
import { forecastCheck } from '../../scores/modelTable';
import { plainPolicy } from '../../scores/plain';
import { policyLabel } from '../../scores/policy';
import { repeated } from '../../scores/repeats';
import { cohort } from '../../scores/scores';
import { mainScores } from '../../scores/tables';
import { centreChoice } from './estimator';
import { zhangPolicies } from './table';

describe.skipIf(noRealData)('MovieLens 100K, fold u1', () => {
  const engine = inlineEngine();
  let dataset;
  beforeAll(async () => ({ dataset } = await open([realData('ml-100k.zip')])));
  const onFold = () => studyOf(dataset, { split: 'fold', fold: 'u1' });

  test.each([
    ['bpr', 0.41],
    ['ease', 0.455],
    ['ials', 0.445],
    ['itemknn', 0.41],
  ])('%s reaches P@5 %d over three seeds', async (model, least) => {
    const [{ means }] = await engine.get(repeated(onFold(), 3, [plainPolicy(model)]));
    expect(means[measuresOf(onFold()).indexOf('P@5')]).toBeGreaterThanOrEqual(least);
  });

  test('the zhang preset gives the printed POP row, a BPR as weak as the paper’s, and a gain for Opt-Lin', async () => {
    const study = studyOf(dataset, { preset: 'zhang', adaptive: false });
    const rows = await engine.get(repeated(study, 5, zhangPolicies(study, 3)));
    const [pop, bpr, lin] = ['POP', 'BPR', 'Opt-Lin'].map(
      (name) => rows.find((row) => policyLabel(study, row.policy) === name).means,
    );
    expect((await engine.get(cohort(study, 'test'))).users).toHaveLength(456);
    expect(pop.map((value) => value.toFixed(4))).toEqual(['0.2485', '0.2202', '0.2127', '0.1955', '0.4378']);
    expect(bpr[1]).toBeGreaterThan(0.24);
    expect(bpr[1]).toBeLessThan(0.29);
    // Both precisions and both NDCGs; on MRR@5 the two are level.
    expect(lin.slice(0, 4).map((value, k) => value > bpr[k])).toEqual([true, true, true, true]);
  });

  test('the chances of a hit come true, and Blend beats EASE', async () => {
    const study = studyOf(dataset, { split: 'random' });
    const { hits } = await engine.get(forecastCheck(study, automatic));
    expect(mean(hits, ({ stated, real }) => Math.abs(stated - real))).toBeLessThan(0.08);
    const [blend, ease] = await engine.get(
      all(['blend', 'ease'].map((id) => mainScores(study, plainPolicy(id)))),
    );
    expect(mean(blend)).toBeGreaterThan(mean(ease));
  });

  test('PMF stays uncentred here, and is centred on the sparse MovieTweetings', async () => {
    const sparse = (await open([realData('movietweetings')])).dataset;
    const choices = await Promise.all(
      [onFold(), studyOf(sparse)].map((study) => engine.get(centreChoice(study))),
    );
    expect(choices.map(({ centre }) => centre)).toEqual(['zero', 'mean']);
  });
});
