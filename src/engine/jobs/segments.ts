import type { Facet } from '../../core/data/facets';
import { facetsAmong, segmentFacets, type Traits } from '../../core/data/segments';
import type { Slice } from '../../core/data/slice';
import { allocate, segmentGains } from '../../core/measures/gains';
import { reliableWinner, select } from '../../core/measures/selection';

export const segment = (input: { known: Slice; training: Slice; traits: Traits }) =>
  segmentFacets(input.known, input.training, input.traits);

/** The scored users of each stage, with everyone's segments at that stage. */
type Stages = { facets: Facet[]; users: Int32Array }[];

export const gains = ({
  stages,
  ...scores
}: {
  personal: Float64Array;
  popular: Float64Array;
  stages: Stages;
}) => segmentGains({ ...scores, facets: facetsAmong(stages) });

interface Validated {
  /** The plain personal models, and the policies that challenge the best of them. */
  models: Float64Array[];
  challengers: Float64Array[];
  popular: Float64Array;
  stages: Stages;
}

/** The challenger that wins, if any, and who gets the personal policy. It is judged on users who did not pick it. */
export function choosePolicy({ models, challengers, popular, stages }: Validated) {
  const winner = reliableWinner(models[select(models).best], challengers);
  const personal = select(winner === undefined ? models : challengers).outOfFold;
  return { winner, ...allocate({ personal, popular, facets: facetsAmong(stages) }) };
}
