import type { HitRule, Numbers } from '../../core/data/events';
import { portraitOf, type Portrait } from '../../core/data/portrait';
import { constant, defineJob, type Task } from '../runtime/task';
import { type Study } from '../study';
import { hasTimes, hitRule, usualCut } from './timeline';

const job = defineJob('portrait', ({ data, rule, cut }: { data: Numbers; rule: HitRule; cut: number }) =>
  portraitOf(data, rule, cut),
);

/** Off a timeline, later events are those after the usual cut. */
export const portraitCut = ({ dataset, settings }: Study): number =>
  hasTimes(dataset) ? (settings.cutAt ?? usualCut(dataset)) : 0;

/** It needs no split and no model. */
export function portrait(study: Study): Task<Portrait> {
  const { scale, ratings, pairs, time, events } = study.dataset;
  const data = constant([study.dataset.fingerprint, scale], { scale, ratings, pairs, time, events });
  return job('Describing the data', { data, rule: hitRule(study), cut: portraitCut(study) });
}
