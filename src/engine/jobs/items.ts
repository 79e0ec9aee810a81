import { bisectLeft } from 'd3';
import { compact } from '../../core/data/compact';
import type { Genres } from '../../core/data/items';
import type { Slice } from '../../core/data/slice';
import { estimators, type EstimatorId, type EstimatorParts } from '../../core/estimators/estimators';
import { measureBeyond } from '../../core/measures/beyondAccuracy';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import { reliableWinner } from '../../core/measures/selection';
import { meanOf } from '../../core/measures/statistics';
import { modelOf } from '../../core/models/builtIn';
import type { Explainer } from '../../core/models/model';
import { contributionsOf } from '../../core/models/reasons';
import { cautiousLists } from '../../core/policies/caution';
import type { Recommendations } from '../../core/policies/recommendations';
import { scoreLists, type TopLists } from '../../core/policies/topLists';
import type { Progress } from '../../core/progress';
import { seeded } from '../../core/random';
import type { ModelRequest } from './lists';

interface Judging {
  known: Slice;
  heldOut: Slice;
  genres: Genres | undefined;
  policies: TopLists[];
}

export const beyondAccuracy = ({ known, heldOut, genres, policies }: Judging) =>
  measureBeyond({ known, genres, users: scoredUsers(heldOut) }, policies);

interface Tracing extends Judging {
  lists: Recommendations;
  estimator: EstimatorId;
  parts: EstimatorParts;
  grid: number[];
  n: number;
  measure: Measure;
}

/** Accuracy, variety, reach and misses: at each b of the grid, and for each of the plain `policies`. */
export function traceCaution(input: Tracing, progress: Progress) {
  const { known, heldOut, genres, grid, n } = input;
  const users = scoredUsers(heldOut);
  const predictor = estimators[input.estimator].open(input.parts, known);
  const all = [...cautiousLists(predictor, input.lists, { users, n, grid }, progress), ...input.policies];
  const scores = all.map((lists) => scoreLists(lists, heldOut, [input.measure, `NoHit@${n}`]));
  const points = measureBeyond({ known, genres, users }, all, ['Diversity', 'Coverage']).map((values, k) => ({
    accuracy: meanOf(scores[k][0]),
    noHit: meanOf(scores[k][1]),
    diversity: values.Diversity,
    coverage: values.Coverage,
  }));
  const [boldest, ...others] = scores
    .slice(0, grid.length)
    .map(([, misses]) => misses.map((miss) => 1 - miss));
  return {
    along: points.slice(0, grid.length),
    plain: points.slice(grid.length),
    /** The step at which reliably more users have a hit than at the first, if there is one. */
    safer: reliableWinner(boldest, others.length ? [boldest, ...others] : []),
  };
}

/** Fits a model as `recommend` did, and explains the lists that it gave. */
export function contributions(
  input: ModelRequest & { known: Slice; seed: string; lists: TopLists },
  progress: Progress,
) {
  const model = modelOf(input.model);
  const compacted = input.known.timeline ? compact(input.known) : undefined;
  const slice = compacted?.slice ?? input.known;
  const explain = model.explainer!(model.fit(slice, input.parameters, seeded(input.seed), progress), slice);
  if (!compacted) return contributionsOf(explain, input.lists);
  const { users, items } = compacted;
  const explainWhole: Explainer = (user, item, add) => {
    const row = bisectLeft(users, user);
    if (users[row] === user)
      explain(row, bisectLeft(items, item), (source, term) => add(items[source], term));
  };
  return contributionsOf(explainWhole, input.lists);
}
