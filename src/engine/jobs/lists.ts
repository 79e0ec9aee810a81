import type { Slice } from '../../core/data/slice';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../core/models/builtIn';
import type { ImportedOutput } from '../../core/models/imported';
import type { Lists } from '../../core/models/model';
import {
  hasEvidence,
  importedLists,
  withFallback,
  type Recommendations,
} from '../../core/policies/recommendations';
import { silent, type Progress } from '../../core/progress';
import { seeded } from '../../core/random';

export interface ModelRequest {
  model: BuiltInModel;
  parameters: ParameterValues;
}

interface Request {
  known: Slice;
  depth: number;
  /** For the users whom a personal model knows nothing about. */
  popular?: ModelRequest;
}

function rank(
  { model, parameters }: ModelRequest,
  { known, depth }: Request,
  seed = '',
  progress = silent,
): Lists {
  const { fit, topK } = modelOf(model);
  return topK(fit(known, parameters, seeded(seed), progress), known, depth);
}

/** Fits and ranks in one go, so that a large model such as EASE's matrix never leaves its worker. */
export function recommend(
  input: Request & ModelRequest & { seed: string },
  progress: Progress,
): Recommendations {
  const { known, popular } = input;
  const lists = rank(input, input, input.seed, progress);
  if (!popular) return withFallback(lists, lists, () => true);
  return withFallback(lists, rank(popular, input), (user) => hasEvidence(known, user));
}

export function recommendImported(input: Required<Request> & { output: ImportedOutput }): Recommendations {
  const lists = importedLists(input.output, input.known, input.depth);
  return withFallback(lists, rank(input.popular, input), (user) => lists.item[user * lists.depth] >= 0);
}
