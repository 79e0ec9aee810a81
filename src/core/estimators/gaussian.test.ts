import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import reference from '../../testing/reference/posterior.json';
import { averageBelief, isotropic, posterior, project } from './gaussian';

test.each(reference.cases)('matches NumPy on case %#', (item) => {
  const prior = isotropic(item.priorMean, item.priorVariance);
  const belief = posterior(prior, item.ratedFactors, item.ratings, item.noiseVariance);
  const estimates = item.candidateFactors.map((row) => project(belief, row));
  expectClose(belief.mean, item.mean);
  expectClose(belief.covariance, item.covariance);
  expectClose(
    estimates.map(({ mu }) => mu),
    item.mu,
  );
  expectClose(
    estimates.map(({ sigma }) => sigma ** 2),
    item.variance,
  );
});

test('the average user averages covariances, and leaves out the spread between users', () => {
  const beliefs = [
    { mean: [0], covariance: [[1]] },
    { mean: [10], covariance: [[3]] },
  ];
  expect(averageBelief([0, 1], 1, (user) => beliefs[user])).toEqual({ mean: [5], covariance: [[2]] });
});
