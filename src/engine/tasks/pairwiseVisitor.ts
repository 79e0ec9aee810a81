import { genresOf } from '../../core/data/items';
import type { VisitorModel } from '../../core/pairwise/visitorModel';
import { Refusal } from '../../core/refusal';
import { constant, job, type Task } from '../runtime/task';
import type { Study } from '../study';

/** Learns from all of the data, whatever the split: the visitor is not in it, and nothing is scored. */
export function visitorModel({ dataset }: Study): Task<VisitorModel> {
  const { fingerprint, scale, ratings, pairs, name } = dataset;
  if (ratings.items < 2) throw new Refusal(`${name} has only one item, so there is nothing to compare.`);
  return job('visitorModel', 'Learning how tastes differ', {
    data: constant(`${fingerprint} whole`, { scale, ratings, pairs }),
    genres: genresOf(dataset)?.ofItem,
  });
}
