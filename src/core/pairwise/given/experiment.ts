import { cross, greatest, sum } from 'd3';
import { exp } from '../../../kernels';
import type { Feedback } from '../../data/dataset';
import { rowCount, type Pattern } from '../../data/sparse';
import type { Measure } from '../../measures/measures';
import { indices } from '../../models/candidates';
import { silent, type Progress } from '../../progress';
import { seeded, shuffle } from '../../random';
import { Refusal } from '../../refusal';
import type { SgdSettings } from '../../parameters';
import type { Fit } from '../descend';
import { judge, pooled, type Fractions, type Trial } from './judge';
import { methods, type MethodName, type MethodSettings, type TunedMethod } from './methods';
import { nelderMead } from './nelderMead';

export const repeats = 5;

/** Those of Kalloori and Li's Table 1, and of their Tables 2 and 3. */
export const pairMeasures: Measure[] = ['RankHit', 'ppref@5', 'ppref@10'];
export const ratingMeasures: Measure[] = ['MAP@10', 'MRR', 'Recall@10'];

export const givenMeasures = (feedback: Feedback): Measure[] =>
  feedback === 'pairs' ? pairMeasures : [...ratingMeasures, ...pairMeasures];

/** Every measure is reported from the one model that is best by this. */
const tuningMeasure = (feedback: Feedback): Measure => givenMeasures(feedback)[0];

/**
 * The users with more than `given` rows: a fifth to tune on, and the rest to report. All users train.
 * It depends on which rows there are, and never on their values.
 */
export function divideUsers(
  rows: Pattern,
  given: number,
  seed: number,
): Record<'tuning' | 'reported', Int32Array> {
  const tested = shuffle(indices(rows.users), seeded(seed, 'tuning users')).filter(
    (user) => rowCount(rows, user) > given,
  );
  if (tested.length < 2) {
    throw new Refusal(
      `Given-${given} needs two or more users with over ${given} ratings or comparisons each, and this dataset has ${tested.length}. Choose a smaller N.`,
    );
  }
  const fifth = Math.ceil(tested.length / 5);
  return { tuning: tested.slice(0, fifth).sort(), reported: tested.slice(fifth).sort() };
}

export interface Run {
  method: MethodName;
  settings: MethodSettings;
  users: Int32Array;
  measures: Measure[];
  seed: string;
}

export function runMethod(
  trial: Trial,
  { method, settings, users, measures, seed }: Run,
  progress: Progress,
): Fit<Fractions[]> {
  const fit = methods[method].fit(trial.known, settings, seeded(seed));
  if (fit.status === 'diverged') return fit;
  return { status: 'ready', model: judge(fit.model, trial, users, measures, seeded(seed, 'ties'), progress) };
}

export type Tuned = Omit<SgdSettings, 'factors'>;

/** From a single start the search gets stuck, so it starts from the best of these. */
const starts: Tuned[] = cross([0.005, 0.05], [5, 20, 60], (rate, epochs) => ({
  rate,
  regularisation: 0.05,
  epochs,
}));
const evaluations = 24;
const mostEpochs = 120;

/** Steps of the search multiply the settings. They are rounded, so that they can be quoted and used again. */
function moved({ rate, regularisation, epochs }: Tuned, steps: number[]): Tuned {
  const rounded = (value: number) => Number(value.toPrecision(2));
  return {
    rate: rounded(rate * exp(steps[0])),
    regularisation: rounded(regularisation * exp(steps[1])),
    epochs: Math.min(mostEpochs, Math.max(1, Math.round(epochs * exp(-steps[2] / 2)))),
  };
}

/** The rate, regularisation and epochs that do best for `users`, by Nelder–Mead. */
export function tune(
  trials: Trial[],
  run: Omit<Run, 'method' | 'measures'> & { method: TunedMethod },
  progress: Progress,
): Tuned {
  const measures = [tuningMeasure(trials[0].known.feedback)];
  const tried = new Map<string, number>();
  function quality(tuned: Tuned): number {
    const key = JSON.stringify(tuned);
    if (!tried.has(key)) {
      progress(Math.min(1, tried.size / (starts.length + evaluations)));
      const settings = { ...run.settings, ...tuned };
      const fits = trials.map((trial) => runMethod(trial, { ...run, settings, measures }, silent));
      tried.set(
        key,
        sum(fits, (fit) => (fit.status === 'ready' ? pooled(fit.model[0]) : -trials.length)),
      );
    }
    return tried.get(key)!;
  }
  const start = greatest(starts, quality)!;
  return moved(
    start,
    nelderMead((steps) => -quality(moved(start, steps)), [0, 0, 0], evaluations),
  );
}

/** A few users give a noisy score, so tuning then averages over more of the repeats. */
export const tuningRepeats = (users: number): number => Math.min(repeats, Math.ceil(300 / users));
