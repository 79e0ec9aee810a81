import { compact, type Compacted } from '../../core/data/compact';
import type { Slice } from '../../core/data/slice';
import { indices } from '../../core/data/sparse';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../core/models/builtIn';
import { emptyLists, fitEach, type Lists } from '../../core/models/model';
import { hasEvidence, withFallback, type Recommendations } from '../../core/policies/recommendations';
import { silent, type Progress } from '../../core/progress';
import { seeded } from '../../core/random';

export interface ModelRequest {
  model: BuiltInModel;
  parameters: ParameterValues;
}

export interface ListRequest {
  known: Slice;
  depth: number;
  /** For the users whom a personal model knows nothing about. */
  popular?: ModelRequest;
}

export function plainLists({ known, depth }: ListRequest, { model, parameters }: ModelRequest): Lists {
  const { fit, topK } = modelOf(model);
  return topK(fit(known, parameters, seeded(''), silent), known, depth);
}

/** Lists on a compacted slice, by the indices of the whole. */
function expand({ depth, item, score }: Lists, { users, items }: Compacted, allUsers: number): Lists {
  const whole = emptyLists(allUsers, depth);
  users.forEach((user, row) => {
    for (let rank = 0; rank < depth && item[row * depth + rank] >= 0; rank++) {
      whole.item[user * depth + rank] = items[item[row * depth + rank]];
      whole.score[user * depth + rank] = score[row * depth + rank];
    }
  });
  return whole;
}

export type GridRequest = ListRequest & { model: BuiltInModel; grid: ParameterValues[]; seed: string };

/** What `use` makes of the lists at each point of a grid. A large model such as EASE's matrix never leaves its worker. */
export function overGrid<T>(input: GridRequest, progress: Progress, use: (lists: Recommendations) => T): T[] {
  const { known, depth, popular } = input;
  const model = modelOf(input.model);
  const compacted = popular && known.timeline ? compact(known) : undefined;
  const slice = compacted?.slice ?? known;
  const unknown = (known.wanted ?? indices(known.ratings.users)).filter((user) => !hasEvidence(known, user));
  const fallback = popular && plainLists({ depth, known: { ...known, wanted: unknown } }, popular);
  const results: T[] = [];
  fitEach(
    model,
    slice,
    input.grid,
    () => seeded(input.seed),
    progress,
    (fitted, index) => {
      const own = model.topK(fitted, slice, depth);
      const lists = compacted ? expand(own, compacted, known.ratings.users) : own;
      results[index] = use(
        withFallback(lists, fallback ?? lists, (user) => !fallback || hasEvidence(known, user)),
      );
    },
  );
  return results;
}
