import type { Slice } from '../data/slice';
import type { Predictor } from '../estimators/estimator';
import { averageBelief, type Gaussian } from '../estimators/gaussian';
import { fitCpr, type CprSettings } from '../models/cpr';
import { within, type Progress } from '../progress';
import { seeded } from '../random';
import { comparedUsers, comparisonsOf, type Comparisons } from './comparisons';
import { beliefFinder, estimateItems, tasteSpace, type Comparison, type TasteSpace } from './laplace';

/** Reward and risk from comparisons. `seed` and `pairsPerUser` give back the comparisons that it was fitted on. */
export interface CprPosterior {
  space: TasteSpace;
  average: Gaussian;
  seed: string;
  pairsPerUser: number;
}

function userBeliefs(space: TasteSpace, comparisons: Comparisons): (user: number) => Gaussian {
  const beliefAfter = beliefFinder(space);
  return (user) => {
    const seen: Comparison[] = [];
    comparisons.each(user, (_, first, second, outcome) => seen.push({ first, second, outcome }));
    return beliefAfter(seen);
  };
}

/** With the seed of the base model, these are that model's item vectors. */
export function fitCprPosterior(
  slice: Slice,
  settings: CprSettings,
  seed: string,
  progress: Progress,
): CprPosterior {
  const { pairsPerUser, factors } = settings;
  const rng = seeded(seed);
  const comparisons = comparisonsOf(slice, pairsPerUser, rng);
  const trained = comparedUsers(comparisons);
  const space = tasteSpace(fitCpr(comparisons, settings, rng, within(progress, 0, 0.5)), trained);
  const beliefOf = userBeliefs(space, comparisons);
  const average = averageBelief(trained, factors, (user) => {
    progress((1 + user / comparisons.users) / 2);
    return beliefOf(user);
  });
  return { space, average, seed, pairsPerUser };
}

export function cprPredictor({ space, average, seed, pairsPerUser }: CprPosterior, known: Slice): Predictor {
  const beliefOf = userBeliefs(space, comparisonsOf(known, pairsPerUser, seeded(seed)));
  return {
    forUser: (user, items) => estimateItems(space, beliefOf(user), items),
    forPopular: (_, items) => estimateItems(space, average, items),
  };
}
