import type { Feedback } from '../../../core/data/dataset';
import { indices, rowCount, type Pattern } from '../../../core/data/sparse';
import type { Measure } from '../../../core/measures/measures';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../../core/models/builtIn';
import { seeded, shuffle } from '../../../core/random';
import { Refusal } from '../../../core/refusal';

/** A row of Kalloori and Li's tables. */
export interface GivenMethod {
  model: BuiltInModel;
  /** A variant of the tuned model that is shown to explain the paper, and is not tested. */
  variant?: { label: string; description: string; parameters: ParameterValues };
}

const printedLoss = {
  label: 'CPR (printed loss)',
  description: 'CPR with the loss as Eq. 3 and 5 print it, which is least when the loser ranks higher.',
  parameters: { loss: 'printed' },
};

const methods: GivenMethod[] = [
  ...(['cpr', 'mfp', 'nngk', 'nnedrc', 'mfr', 'nnpc', 'pop'] as const).map((model) => ({ model })),
  { model: 'cpr', variant: printedLoss },
];

/** The paper's rows that suit the data, then POP and the printed loss. */
export const givenMethods = (feedback: Feedback): GivenMethod[] =>
  methods.filter(({ model }) => modelOf(model).accepts.includes(feedback));

export const repeats = 5;

/** Those of Kalloori and Li's Table 1, and of their Tables 2 and 3. */
export const pairMeasures: Measure[] = ['Pooled RankHit', 'Pooled ppref@5', 'Pooled ppref@10'];
export const ratingMeasures: Measure[] = ['MAP@10', 'MRR', 'Recall@10'];

/** Every measure is reported from the one model that is best by the first. */
export const givenMeasures = (feedback: Feedback): Measure[] =>
  feedback === 'pairs' ? pairMeasures : [...ratingMeasures, ...pairMeasures];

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

/** A few users give a noisy score, so tuning then averages over more of the repeats. */
export const tuningRepeats = (users: number): number => Math.min(repeats, Math.ceil(300 / users));
