import { max } from 'd3';
import { timesOf } from '../../core/data/events';
import {
  eventsOfUser,
  keptEvents,
  sliceOfEvents,
  type UserEvent,
  type WhatIf,
} from '../../core/data/history';
import type { Slice } from '../../core/data/slice';
import { isKnown } from '../../core/data/split';
import { rankByChance } from '../../core/hits/blend';
import { sources } from '../../core/hits/sources';
import { topByScore } from '../../core/models/candidates';
import { constrain } from '../../core/plan/constraints';
import { solveMixes, type Mixes } from '../../core/plan/mixes';
import { silent } from '../../core/progress';
import { Refusal } from '../../core/refusal';
import { parts } from '../data/slices';
import { hasTimes, hitRule, isTimeline, past } from '../data/timeline';
import { isPersonal, listOn, validatedImports } from '../models/listIds';
import { depthFor } from '../models/modelLists';
import { defineStep, gather, type ResultOf, type Task } from '../runtime/task';
import type { ListId } from '../settings/settingsSchema';
import { followsPaper, studyInput, type Study } from '../study';
import { sourcesOf, sourceWeights, valuation } from './hits';
import { baselineOf, learnedDepth, listLimits, popularity } from './lists';

/** Imports and rival models keep only their lists, to which no other history can be passed. */
export const allowsWhatIf = (study: Study): boolean =>
  !followsPaper(study) &&
  listOn(study, 'personalized') === 'blend' &&
  !isPersonal(listOn(study, 'popular')) &&
  !validatedImports(study).length;

function gatherFitted({ study, baseline, parts }: { study: Study; baseline: ListId; parts: Uint8Array }) {
  if (!allowsWhatIf(study))
    throw new Refusal(
      'A what-if needs Blend against a list that is not personal, and no import in the plan.',
    );
  return gather({
    parts,
    now: max(timesOf(study.dataset) ?? [], (time, event) => (isKnown(parts[event], 'test') ? time : null)),
    population: valuation(study, 'test'),
    fits: sourceWeights(study),
    popularity: popularity(study, 'test', baseline),
    limits: listLimits(study),
  });
}

const fittedStep = defineStep('fitted plan', gatherFitted);
type Fitted = ResultOf<ReturnType<typeof gatherFitted>>;

/** All that any what-if follows from. */
export const fittedPlan = (study: Study): Task<Fitted> =>
  fittedStep({ study: studyInput(study), baseline: baselineOf(study), parts: parts(study) });

/** An added item has the highest rating, or reaches the goal once, at `time`. */
export function addedEvents(study: Study, { added = [] }: WhatIf, time: number | undefined): UserEvent[] {
  const { feedback, max: highest } = past(study).scale;
  const like = { value: feedback === 'ratings' ? highest : 1, time, kind: hitRule(study).goals?.[0] };
  return added
    .map((id) => ({ ...like, id: Number.MAX_SAFE_INTEGER, item: study.dataset.itemIds.indexOf(id) }))
    .filter(({ item }) => item >= 0);
}

/** What the plan makes of a changed history. Both are of one user, whose index is 0. */
export interface Imagined {
  known: Slice;
  mixes: Mixes;
}

const imagine = defineStep(
  'what if',
  (input: { study: Study; fitted: Fitted; user: number; change: WhatIf }): Imagined => {
    const { study, fitted, user, change } = input;
    const { parts, now, population, fits, popularity, limits } = fitted;
    const { dataset, settings } = study;
    const [{ scale, span }, rule] = [past(study), hitRule(study)];
    const known = sliceOfEvents(
      [...keptEvents(eventsOfUser(dataset, parts, user).known, change), ...addedEvents(study, change, now)],
      population.known,
      { ...rule, scale, now, span: hasTimes(dataset) ? span : undefined, timeline: isTimeline(study) },
    );
    const lists = sourcesOf(study).flatMap((id, k) => sources[id].rank(fits[k], known, depthFor(study)));
    const own = { ...population, sources: lists, known, population };
    const [popular, personalized] = [
      topByScore(popularity, known, settings.n),
      rankByChance(own, learnedDepth(study), silent),
    ].map((each) => constrain(each, { limits, known, popularity }, settings.n));
    return { known, mixes: solveMixes(own, { popular, personalized }, settings.n, limits, silent) };
  },
);

/** Passes a changed history to the models as they were fitted. Nothing that is scored or exported reads it. */
export const whatIf = (study: Study, user: number, change: WhatIf): Task<Imagined> =>
  imagine({ study: studyInput(study), fitted: fittedPlan(study), user, change });
