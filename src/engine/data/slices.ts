import { observations } from '../../core/data/dataset';
import { eventsOf, type HitRule, type Numbers } from '../../core/data/events';
import { cutSlice, type Slice } from '../../core/data/slice';
import {
  assignEvents,
  isHeldOut,
  isKnown,
  validation,
  windowCount,
  type Cut,
  type Split,
  type Stage,
} from '../../core/data/split';
import { typicalUsers } from '../../core/hits/sample';
import { scoredUsers } from '../../core/measures/measures';
import type { Trial } from '../../core/measures/wholeRanking';
import { Refusal } from '../../core/refusal';
import { constant, defineJob, defineStep, type Task } from '../runtime/task';
import { type Study } from '../study';
import { hasTimes, hitRule, isTimeline, past, usualCut } from './timeline';

function splitOf({ dataset, settings }: Study): Split | Task<Split> {
  const { fingerprint, folds, time, name } = dataset;
  if (settings.split === 'time') {
    const usual = usualCut(dataset);
    return { kind: 'time', cut: settings.cutAt ?? usual, until: settings.until };
  }
  if (settings.split === 'random') return { kind: 'random' };
  if (settings.split === 'given') return { kind: 'given', count: settings.given };
  if (settings.split === 'latest') {
    if (!time) throw new Refusal(`${name} has no times that differ, so it cannot be split by time.`);
    return constant(`${fingerprint} time`, { kind: 'latest', time });
  }
  if (!Object.hasOwn(folds, settings.fold)) {
    const offered = Object.keys(folds).join(', ') || 'none';
    throw new Refusal(`${name} has no fold “${settings.fold}”. Its folds: ${offered}.`);
  }
  return constant(`${fingerprint} fold ${settings.fold}`, { kind: 'fold', roles: folds[settings.fold] });
}

/** The dataset's numbers, on the scale that its training data spans. */
function numbers(study: Study): Task<Numbers> {
  const { ratings, pairs, time, events } = study.dataset;
  const { scale } = past(study);
  return constant([study.dataset.fingerprint, scale], { scale, ratings, pairs, time, events });
}

const splitJob = defineJob(
  'split',
  ({ data, ...input }: { data: Numbers; split: Split; cut: Cut; seed: number }) => {
    const parts = assignEvents(observations(data), eventsOf(data), input.split, input.cut, input.seed);
    if (!parts.some((part) => isKnown(part, 'test')))
      throw new Refusal('This split leaves nothing to train on.');
    return parts;
  },
);

/** Each event's `Part`. */
export function parts(study: Study): Task<Uint8Array> {
  const { cut, seed } = study.settings;
  return splitJob('Splitting the data', { data: numbers(study), split: splitOf(study), cut, seed });
}

interface SliceInput {
  data: Numbers;
  parts: Uint8Array;
  stage: Stage;
  known: boolean;
  rule: HitRule;
  span?: number;
  timeline: boolean;
}

const sliceJob = defineJob(
  'slice',
  ({ data, parts, stage, known, rule: { liked, ...rule }, span, timeline }: SliceInput) => {
    const trains = (event: number) => isKnown(parts[event], stage);
    if (!known)
      return cutSlice(data, (event) => isHeldOut(parts[event], stage), liked, false, {
        ...rule,
        known: trains,
      });
    const made = cutSlice(data, trains, liked, true, { ...rule, span, timeline });
    if (stage === 'test' && made.feedback === 'ratings' && !made.likes.item.length)
      throw new Refusal(
        `No rating in the training data reaches ${liked}, so nothing is liked. Lower the liked threshold: the highest rating is ${data.scale.max}.`,
      );
    return made;
  },
);

/** Nearly every task asks for slices, so each study's are built once. */
const built = new WeakMap<Study, Map<string, Task<Slice>>>();

function slice(study: Study, stage: Stage, known: boolean): Task<Slice> {
  const own = built.get(study) ?? new Map<string, Task<Slice>>();
  const key = `${stage} ${known}`;
  if (!own.has(key)) {
    const span = hasTimes(study.dataset) ? past(study).span : undefined;
    const inputs = {
      data: numbers(study),
      parts: parts(study),
      stage,
      known,
      rule: hitRule(study),
      span,
      timeline: isTimeline(study),
    };
    built.set(study, own.set(key, sliceJob('Splitting the data', inputs)));
  }
  return own.get(key)!;
}

const withWanted = defineStep('wanted users', ({ known, heldOut }: Trial): Slice => ({
  ...known,
  wanted: Int32Array.from(new Set([...scoredUsers(heldOut), ...typicalUsers(known)])).sort(),
}));

/** What models may learn from while `stage` is held out. */
export const known = (study: Study, stage: Stage): Task<Slice> => slice(study, stage, true);

/** What only ever scores. */
export const heldOut = (study: Study, stage: Stage): Task<Slice> => slice(study, stage, false);

export const trialOf = (study: Study, stage: Stage) => ({
  known: known(study, stage),
  heldOut: heldOut(study, stage),
});

/** As `known`, for work that only scores or learns: a model then ranks for the users who count there, and no others. */
export const knownForScoring = (study: Study, stage: Stage): Task<Slice> => withWanted(trialOf(study, stage));

/** A task's seed. The fingerprint is left out, as it covers the test data, which must not sway training. */
export const seedFor = ({ settings }: Study, stage: Stage, purpose: string): string =>
  `${settings.seed}/${stage}/${purpose}`;

export const stageLabel = (label: string, stage: Stage): string =>
  stage === 'delivery'
    ? `${label} on all rows`
    : stage === 'test'
      ? label
      : stage === 0
        ? `${label} for validation`
        : `${label} for validation, part ${stage + 1}`;

/**
 * Rows that Tangency held out for its own scoring are given back before lists are delivered, or users would be
 * offered what they have rated. A test set that came with the data stays out.
 */
export const deliveryStage = ({ dataset, settings }: Study): Stage =>
  settings.split === 'fold' || (settings.split === 'time' && 'test' in dataset.folds) ? 'test' : 'delivery';

/** The stages on which anything is tuned or chosen. */
export const validationStages = (study: Study): Stage[] =>
  isTimeline(study) ? [...Array(windowCount).keys()] : [validation];
