import { max, min, range } from 'd3';
import { expect, test } from 'vitest';
import { openDataset } from '../../cli/files';
import { caseAt, portfoliosOf } from '../../core/policies/userCase';
import { verdictShares } from '../../core/policies/verdictShares';
import { demoDataset } from '../../io/demo';
import { inlineEngine, studyOf } from '../../testing/engine';
import { noRealData, realData } from '../../testing/realData';
import { listOn } from '../study';
import { chances } from './chance';
import { examples, plotData } from './plotData';
import { verdictCheck } from './verdictCheck';

const engine = inlineEngine();

test('the clearest users are found among those that are asked for', async () => {
  const study = studyOf(demoDataset(), { tune: false });
  const ofAll = Object.values(await engine.get(examples(study, 1))).flat();
  const among = Uint8Array.from(study.dataset.userIds, (_, user) => Number(!ofAll.includes(user)));
  const found = await engine.get(examples(study, 1, among));
  expect(found['personalized-riskier'].map((user) => among[user])).toEqual([1, 1, 1, 1, 1]);
});

test('a paper’s protocol keeps its model, and has no chance', () => {
  const study = studyOf(demoDataset(), { preset: 'zhang' });
  expect([listOn(study, 'personalized'), chances(study)]).toEqual(['bpr', undefined]);
});

test.skipIf(noRealData)(
  'on MovieLens 100K the default gives real mixes on their scale, loses nothing, and its chance foretells',
  async () => {
    const study = studyOf((await openDataset([realData('ml-100k.zip')], {})).dataset);
    const { portfolios } = await engine.get(plotData(study));
    const { mixed, tied } = verdictShares(portfolios, portfolios.defaultB);
    expect(mixed).toBeGreaterThan(2 / 3);
    expect(tied).toBeLessThan(0.2);
    const rewards = range(943).flatMap((user) => {
      const { personalized, popular } = caseAt(portfoliosOf(portfolios, user), portfolios.defaultB);
      return [personalized, popular].flatMap(({ mu, mean }) => [...mu, mean]);
    });
    expect([min(rewards) > 0, max(rewards) < 1]).toEqual([true, true]);

    const { difference, chance } = await engine.get(verdictCheck(study, null));
    expect(difference.interval[1]).toBeGreaterThan(0);
    expect(chance.auc).toBeGreaterThan(0.7);
    expect(chance.gap).toBeLessThan(0.05);
  },
);
