import { describe, expect, test } from 'vitest';
import { openDataset } from '../api/files';
import { segmentGains } from '../core/measures/gains';
import { meanOf } from '../core/measures/statistics';
import { autoPolicy } from '../engine/plan/auto';
import { plainPolicy } from '../engine/scores/plain';
import { facetsAmong } from '../core/data/segments';
import { gainsBySegment } from '../engine/scores/modelTable';
import { scoredSegments } from '../engine/data/segments';
import { rowOf } from '../engine/scores/tables';
import { inlineEngine, studyOf } from '../testing/engine';
import { noRealData, realData } from '../testing/realData';

const engine = inlineEngine();
const studyOn = async (name, patch) => studyOf((await openDataset([realData(name)], {})).dataset, patch);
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

  test('in the shop enthusiasts gain and gift buyers do not, and Auto leaves no segment worse off', async () => {
    const study = await studyOn('shop');
    const found = await engine.get(gainsBySegment(study));
    const verdictFor = (wanted) => found.find(({ name }) => name === wanted).verdict;
    expect(verdictFor('enthusiast')).toBe('personalize');
    expect(verdictFor('gift')).not.toBe('personalize');
    const served = segmentGains({
      personal: await scoresOf(study, autoPolicy),
      popular: await scoresOf(study, plainPolicy('trending')),
      facets: facetsAmong(await engine.get(scoredSegments(study, ['test']))),
    });
    expect(served.length).toBeGreaterThan(20);
    expect(served.filter(({ verdict }) => verdict === 'popular')).toEqual([]);
  });
});
