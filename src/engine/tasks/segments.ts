import type { Facet } from '../../core/data/facets';
import { genresOf } from '../../core/data/items';
import type { Traits } from '../../core/data/segments';
import type { Stage } from '../../core/data/split';
import { all, constant, defineStep, gather, job, partOf, type Task } from '../runtime/task';
import { attributesKey, dataKey, type Study } from '../study';
import { cohort } from './scores';
import { known } from './slices';

const traitsOf = defineStep('traits', ({ dataset }: Pick<Study, 'dataset'>): Traits => ({
  attributes: dataset.attributes,
  genres: genresOf(dataset),
}));

/** Each user's segments, by what is known of them while `stage` is held out. */
export function segments(study: Study, stage: Stage = 'test'): Task<Facet[]> {
  const { dataset } = study;
  return job('segment', 'Grouping the users', {
    known: known(study, stage),
    training: known(study, 'test'),
    traits: traitsOf({ dataset: constant([dataKey(dataset), attributesKey(dataset)], dataset) }),
  });
}

/** The segments and the scored users of each of `stages`. */
export const scoredSegments = (study: Study, stages: Stage[]) =>
  all(
    stages.map((stage) =>
      gather({ facets: segments(study, stage), users: partOf(cohort(study, stage), 'users') }),
    ),
  );
