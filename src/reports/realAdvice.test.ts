import { describe, expect, test } from 'vitest';
import { open } from '../api/open';
import { meanOf } from '../core/measures/statistics';
import { forecastCheck, gainsBySegment } from '../engine/scores/modelTable';
import { plainPolicy } from '../engine/scores/plain';
import { rowOf } from '../engine/scores/tables';
import { automatic, inlineEngine, reportOf, studyOf } from '../testing/engine';
import { noRealData, realData } from '../testing/realData';
import { adviceSection } from './advice';

const engine = inlineEngine();
const studyOn = async (name, patch) => studyOf((await open([realData(name)])).dataset, patch);
const scoresOf = async (study, policy) =>
  (await engine.get(rowOf(study, 'test', policy, ['NDCG@5']))).scores[0];

describe.skipIf(noRealData)('on a timeline of the datasets', () => {
  test.each([
    ['movietweetings', {}, 0.07],
    ['online-retail', {}, 0.105],
    ['ml-100k.zip', { split: 'time' }, 0.325],
  ])('Trending on %s reaches its floor', async (name, patch, floor) => {
    const study = await studyOn(name, patch);
    expect(study.settings.split).toBe('time');
    expect(meanOf(await scoresOf(study, plainPolicy('trending')))).toBeGreaterThan(floor);
  });

  test('in the shop enthusiasts gain, and gift buyers lose nothing', async () => {
    const found = await engine.get(gainsBySegment(await studyOn('shop'), automatic));
    expect(found.find(({ name }) => name === 'enthusiast').verdict).toBe('personalize');
    expect(found.find(({ name }) => name === 'gift').verdict).toBe('unclear');
    expect(found.filter(({ verdict }) => verdict === 'popular')).toEqual([]);
  });

  test('on Online Retail, caution keeps most extra hits, spares losers, and states a risk that comes true', async () => {
    const study = await studyOn('online-retail');
    const { plan, pointAt } = await reportOf(engine, adviceSection, study);
    const [bold, chosen] = [0.001, plan.b].map(pointAt);
    expect(chosen.extraHits / bold.extraHits).toBeGreaterThan(0.8);
    expect(chosen.losers / bold.losers).toBeLessThan(0.7);
    const { spreadError, fewerError } = await engine.get(forecastCheck(study, automatic));
    expect(spreadError).toBeLessThan(0.3);
    expect(fewerError).toBeLessThan(0.04);
    expect(meanOf(await scoresOf(study, plainPolicy('blend')))).toBeGreaterThan(0.165);
  });
});
