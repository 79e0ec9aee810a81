import type { Numbers } from '../../core/data/events';
import type { Slice } from '../../core/data/slice';
import type { Split, Stage } from '../../core/data/split';
import { exampleUsers } from '../../core/learned/exampleUsers';
import { scoredUsers } from '../../core/measures/measures';
import { Refusal } from '../../core/refusal';
import { constant, defineStep, job, type Task } from '../runtime/task';
import { dataKey, type Study } from '../study';
import { hasTimes, hitRule, isTimeline, past, usualCut } from '../timeline';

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
  return constant([dataKey(study.dataset), scale], { scale, ratings, pairs, time, events });
}

/** Each event's `Part`. */
export function parts(study: Study): Task<Uint8Array> {
  const { cut, seed } = study.settings;
  return job('split', 'Splitting the data', { data: numbers(study), split: splitOf(study), cut, seed });
}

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
    built.set(study, own.set(key, job('slice', 'Splitting the data', inputs)));
  }
  return own.get(key)!;
}

const withWanted = defineStep('wanted users', (inputs: { known: Slice; heldOut: Slice }): Slice => {
  return {
    ...inputs.known,
    wanted: Int32Array.from(new Set([...scoredUsers(inputs.heldOut), ...exampleUsers(inputs)])).sort(),
  };
});

/** What models may learn from while `stage` is held out. */
export const known = (study: Study, stage: Stage): Task<Slice> =>
  study.scoredOnly && stage !== 'delivery'
    ? withWanted({
        known: slice(study, stage, true),
        heldOut: slice(study, stage, false),
      })
    : slice(study, stage, true);

/** What only ever scores. */
export const heldOut = (study: Study, stage: Stage): Task<Slice> => slice(study, stage, false);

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
