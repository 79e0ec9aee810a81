import type { Numbers } from '../core/data/events';
import { genresOf } from '../core/data/items';
import { cutSlice } from '../core/data/slice';
import { fitVisitorModel, type VisitorModel } from '../core/visitor/visitorModel';
import { Refusal } from '../core/refusal';
import { constant, defineJob, type Task } from './runtime/task';
import type { Study } from './study';

const fitVisitors = defineJob(
  'visitorModel',
  (input: { data: Numbers; genres: number[][] | undefined }, progress) =>
    // It never reads the slice's likes, so any threshold will do.
    fitVisitorModel(
      cutSlice(input.data, () => true, Infinity, true),
      input.genres,
      progress,
    ),
);

/** Learns from all of the data, whatever the split: the visitor is not in it, and nothing is scored. */
export function visitorModel({ dataset }: Study): Task<VisitorModel> {
  const { fingerprint, scale, ratings, pairs, name } = dataset;
  if (ratings.items < 2) throw new Refusal(`${name} has only one item, so there is nothing to compare.`);
  return fitVisitors('Learning how tastes differ', {
    data: constant(`${fingerprint} whole`, { scale, ratings, pairs }),
    genres: genresOf(dataset)?.ofItem,
  });
}
