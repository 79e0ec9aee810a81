import { max } from 'd3';
import { timesOf } from '../../core/data/events';
import { eventsOfUser, keptEvents, sliceOfEvents, type WhatIf } from '../../core/data/history';
import type { Slice } from '../../core/data/slice';
import { isKnown } from '../../core/data/split';
import { rankByChance } from '../../core/hits/blend';
import { sources, type SourceId } from '../../core/hits/sources';
import { topByScore } from '../../core/models/candidates';
import { constrain } from '../../core/plan/constraints';
import { solveMixes, type Mixes } from '../../core/plan/mixes';
import { silent } from '../../core/progress';
import { seeded } from '../../core/random';
import { Refusal } from '../../core/refusal';
import { known, parts, seedFor } from '../data/slices';
import { hasTimes, hitRule, isTimeline, past } from '../data/timeline';
import { isPersonal, listOn, validatedImports } from '../models/listIds';
import { depthFor } from '../models/modelLists';
import { all, defineJob, defineStep, gather, type Task } from '../runtime/task';
import type { ListId } from '../settings/settingsSchema';
import { followsPaper, studyInput, type Study } from '../study';
import { sourcesOf, valuation } from './hits';
import { baselineOf, learnedDepth, limits, popularity } from './lists';

/** Imports and rival models keep only their lists, to which no other history can be passed. */
export const allowsWhatIf = (study: Study): boolean =>
  !followsPaper(study) &&
  listOn(study, 'personalized') === 'blend' &&
  !isPersonal(listOn(study, 'popular')) &&
  !validatedImports(study).length;

/** The plan keeps only the sources' lists, so that its answer never waits for weights to be copied. This fits them again. */
const refit = defineJob('weights', (input: { source: SourceId; known: Slice; seed: string }, progress) =>
  sources[input.source].fit(input.known, seeded(input.seed), progress),
);

function gatherFitted({ study, baseline, parts }: { study: Study; baseline: ListId; parts: Uint8Array }) {
  if (!allowsWhatIf(study))
    throw new Refusal(
      'A what-if needs Blend against a list that is not personal, and no import in the plan.',
    );
  const [label, slice, valued] = ['Preparing what-ifs', known(study, 'test'), valuation(study, 'test')];
  const fit = (source: SourceId) =>
    refit(label, { source, known: slice, seed: seedFor(study, 'test', source) });
  return gather({
    parts,
    now: max(timesOf(study.dataset) ?? [], (time, event) => (isKnown(parts[event], 'test') ? time : null)),
    population: valued,
    fits: all(sourcesOf(study).map(fit)),
    popularity: popularity(study, 'test', baseline),
    limits: limits(study),
  });
}

const fittedStep = defineStep('fitted plan', gatherFitted);
type Fitted = ReturnType<typeof gatherFitted> extends Task<infer T> ? T : never;

/** All that any what-if follows from. */
export const fittedPlan = (study: Study): Task<Fitted> =>
  fittedStep({ study: studyInput(study), baseline: baselineOf(study), parts: parts(study) });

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
    const like = { value: scale.feedback === 'ratings' ? scale.max : 1, time: now, kind: rule.goals?.[0] };
    const added = (change.added ?? [])
      .map((id) => ({ ...like, id: Number.MAX_SAFE_INTEGER, item: dataset.itemIds.indexOf(id) }))
      .filter(({ item }) => item >= 0);
    const known = sliceOfEvents(
      [...keptEvents(eventsOfUser(dataset, parts, user).known, change), ...added],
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
