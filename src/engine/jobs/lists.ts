import type { Slice } from '../../core/data/slice';
import { bpr } from '../../core/models/bpr';
import { cpr } from '../../core/models/cpr';
import { ease } from '../../core/models/ease';
import { ials } from '../../core/models/ials';
import type { ImportedOutput } from '../../core/models/imported';
import { itemKnn } from '../../core/models/itemknn';
import type { Lists, Model } from '../../core/models/model';
import { pop } from '../../core/models/pop';
import { popOfPairs } from '../../core/pairwise/winShares';
import {
  hasEvidence,
  importedLists,
  withFallback,
  type Recommendations,
} from '../../core/policies/recommendations';
import { silent, type Progress } from '../../core/progress';
import { seeded } from '../../core/random';
import type { BuiltInModel, Settings } from '../settings';

const models: { [M in BuiltInModel]: Model<Settings[M], unknown> } = {
  bpr,
  ease,
  ials,
  itemknn: itemKnn,
  cpr,
  pop,
};

interface Request {
  known: Slice;
  depth: number;
  pop: Settings['pop'];
}

function rank<M extends BuiltInModel>(
  model: M,
  settings: Settings[M],
  request: Request,
  seed: string,
  progress: Progress,
): Lists {
  const { known, depth } = request;
  const ranker: Model<Settings[M], unknown> =
    model === 'pop' && known.feedback === 'pairs' ? popOfPairs : models[model];
  return ranker.topK(ranker.fit(known, settings, seeded(seed), progress), known, depth);
}

const popularLists = (request: Request) => rank('pop', request.pop, request, '', silent);

/** Fits and ranks in one go, so that a large model such as EASE's matrix never leaves its worker. */
export function recommend(
  input: Request & { model: BuiltInModel; settings: Settings[BuiltInModel]; seed: string },
  progress: Progress,
): Recommendations {
  const { model, known } = input;
  const lists = rank(model, input.settings, input, input.seed, progress);
  if (model === 'pop') return withFallback(lists, lists, () => true);
  return withFallback(lists, popularLists(input), (user) => hasEvidence(known, user));
}

export function recommendImported(input: Request & { output: ImportedOutput }): Recommendations {
  const lists = importedLists(input.output, input.known, input.depth);
  return withFallback(lists, popularLists(input), (user) => lists.item[user * lists.depth] >= 0);
}
