import type { Facet } from '../../core/data/facets';
import { genresOf } from '../../core/data/items';
import { segmentFacets, type Traits } from '../../core/data/segments';
import type { Slice } from '../../core/data/slice';
import { defineJob, defineStep, Task } from '../runtime/task';
import { datasetInput, type Study } from '../study';
import { known } from './slices';

const traitsOf = defineStep('traits', ({ dataset }: Pick<Study, 'dataset'>): Traits => ({
  attributes: dataset.attributes,
  genres: genresOf(dataset),
}));

const segmentJob = defineJob('segments', (input: { known: Slice; traits: Traits }) =>
  segmentFacets(input.known, input.traits),
);

/** Each user's segments, by what is known of them before the test. */
export const segments = (study: Study): Task<Facet[]> =>
  segmentJob('Grouping the users', {
    known: known(study, 'test'),
    traits: traitsOf({ dataset: datasetInput(study) }),
  });
