import { observations } from '../../core/data/dataset';
import type { Slice } from '../../core/data/slice';
import type { Split, Stage } from '../../core/data/split';
import { Refusal } from '../../core/refusal';
import { constant, job, type Task } from '../runtime/task';
import { likedThreshold, type Study } from '../study';

function splitOf({ dataset, settings }: Study): Split | Task<Split> {
  const { fingerprint, folds, time, name } = dataset;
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

/** Each observation's `Part`. */
export function parts(study: Study): Task<Uint8Array> {
  const { dataset, settings } = study;
  const { users, items, offsets, item } = observations(dataset);
  const rows = constant(`${dataset.fingerprint} rows`, { users, items, offsets, item });
  return job('split', 'Splitting the data', {
    rows,
    split: splitOf(study),
    cut: settings.cut,
    seed: settings.seed,
  });
}

function slice(study: Study, stage: Stage, known: boolean): Task<Slice> {
  const { fingerprint, scale, ratings, pairs } = study.dataset;
  const data = constant(`${fingerprint} numbers`, { scale, ratings, pairs });
  return job('slice', 'Splitting the data', {
    data,
    parts: parts(study),
    stage,
    known,
    liked: likedThreshold(study),
  });
}

/** What models may learn from while `stage` is held out. */
export const known = (study: Study, stage: Stage): Task<Slice> => slice(study, stage, true);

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
        : `${label} on fold ${stage + 1}`;
