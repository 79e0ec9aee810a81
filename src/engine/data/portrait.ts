import type { HitRule, Numbers } from '../../core/data/events';
import { portraitOf, type Portrait } from '../../core/data/portrait';
import { constant, defineJob, type Task } from '../runtime/task';
import { dataKey, type Study } from '../study';
import { hasTimes, hitRule, usualCut } from './timeline';

const job = defineJob('portrait', ({ data, rule, cut }: { data: Numbers; rule: HitRule; cut: number }) =>
  portraitOf(data, rule, cut),
);

/** It needs no split and no model. Off a timeline, later events are those after the usual cut. */
export function portrait(study: Study): Task<Portrait> {
  const { dataset, settings } = study;
  const { scale, ratings, pairs, time, events } = dataset;
  return job('Describing the data', {
    data: constant([dataKey(dataset), scale], { scale, ratings, pairs, time, events }),
    rule: hitRule(study),
    cut: hasTimes(dataset) ? (settings.cutAt ?? usualCut(dataset)) : 0,
  });
}
