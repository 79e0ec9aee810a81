import { segmentFacets, type Traits } from '../../core/data/segments';
import type { Slice } from '../../core/data/slice';

export const segment = (input: { known: Slice; training: Slice; traits: Traits }) =>
  segmentFacets(input.known, input.training, input.traits);
