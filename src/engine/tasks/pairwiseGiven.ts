import { range, sum } from 'd3';
import { observations } from '../../core/data/dataset';
import { rowCount } from '../../core/data/sparse';
import type { Measure } from '../../core/measures/measures';
import {
  divideUsers,
  givenMeasures,
  repeats,
  tuningRepeats,
  type Tuned,
} from '../../core/pairwise/given/experiment';
import {
  methods,
  methodsFor,
  type MethodName,
  type MethodSettings,
  type TunedMethod,
} from '../../core/pairwise/given/methods';
import type { GivenRow } from '../../core/pairwise/given/summary';
import { hashText } from '../../core/random';
import { Refusal } from '../../core/refusal';
import { parametersOf } from '../parameters';
import { all, constant, defineStep, gather, job, type Task } from '../runtime/task';
import { isPairs, vary, type Study } from '../study';
import { heldOut, known } from './slices';
import { formatCount } from '../../io/write/numbers';

export interface GivenTable {
  given: number;
  /** How many users the figures cover, how many tuned the models, and how many have too few rows to test. */
  users: number;
  tuningUsers: number;
  skipped: number;
  measures: Measure[];
  rows: GivenRow[];
}

/** MFP keeps a vector for every pair, and tuning trains it thirty times. */
const mostComparisons = 3e6;

const withTuned = defineStep(
  'tuned settings',
  ({ untuned, tuned }: { untuned: MethodSettings; tuned?: Tuned }) => ({ ...untuned, ...tuned }),
);

function checkStudy(study: Study): void {
  const { ratings, pairs, scale, name } = study.dataset;
  const { given } = study.settings;
  const cpr = parametersOf(study, 'cpr');
  if (scale.feedback === 'likes') {
    throw new Refusal(
      `Given-N needs ratings or comparisons. ${name} holds only likes, which prefer nothing to one another.`,
    );
  }
  const comparisons = sum(range(ratings.users), (user) => {
    const rated = Math.min(rowCount(ratings, user), isPairs(study) ? Infinity : given);
    return Math.min(rowCount(pairs, user), given) + Math.min(cpr.pairsPerUser, (rated * (rated - 1)) / 2);
  });
  if (comparisons > mostComparisons) {
    throw new Refusal(
      `Given-${given} would train on ${formatCount(comparisons)} comparisons, and the limit is ${formatCount(mostComparisons)}. Choose a smaller N, or fewer pairs a user for CPR.`,
    );
  }
}

/**
 * Kalloori and Li's experiment at N = `settings.given`: train on N random rows a user, test on the rest, five times.
 * It makes its own splits, whatever the study's is.
 */
export function givenTable(study: Study): Task<GivenTable> {
  checkStudy(study);
  const { dataset, settings } = study;
  const { given, seed } = settings;
  const measures = givenMeasures(dataset.scale.feedback);
  const groups = divideUsers(observations(dataset), given, seed);
  const users = (group: keyof typeof groups) =>
    constant(`${dataset.fingerprint} ${group} users ${given} ${seed}`, groups[group]);
  const untuned = { ...parametersOf(study, 'cpr'), ...parametersOf(study, 'pop') };

  const trials = range(repeats).map((repeat) => {
    const split = vary(study, {
      split: 'given',
      cut: { share: 0 },
      seed: hashText(`${seed}/repeat ${repeat}`),
    });
    return gather({ known: known(split, 'test'), heldOut: heldOut(split, 'test') });
  });

  const tuning = (method: TunedMethod) =>
    job('tuneGiven', `Given ${given}: tuning ${method}`, {
      method,
      trials: all(trials.slice(0, tuningRepeats(groups.tuning.length))),
      users: users('tuning'),
      settings: untuned,
      seed: `${seed}/tuning`,
    });

  function runsOf(name: MethodName) {
    const { tunedAs } = methods[name];
    const tuned = tunedAs && tuning(tunedAs);
    const fits = trials.map((trial, repeat) =>
      job('runGiven', `Given ${given}: ${name}, repeat ${repeat + 1} of ${repeats}`, {
        method: name,
        trial,
        users: users('reported'),
        settings: withTuned({ untuned, tuned }),
        measures,
        seed: `${seed}/repeat ${repeat}`,
      }),
    );
    return gather({ name, tuned, fits: all(fits) });
  }

  return gather({
    given,
    users: groups.reported.length,
    tuningUsers: groups.tuning.length,
    skipped: dataset.userIds.length - groups.reported.length - groups.tuning.length,
    measures,
    rows: job('summariseGiven', `Given ${given}: testing the differences`, {
      runs: all(methodsFor(dataset.scale.feedback).map(runsOf)),
      measures,
    }),
  });
}

/** The experiment at each N that the data allows. If it allows none, the reason for the first is thrown. */
export function givenTables(study: Study, lengths: number[]): Task<GivenTable[]> {
  const refusals: Refusal[] = [];
  const tables = lengths.flatMap((given) => {
    try {
      return givenTable(vary(study, { given }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (!tables.length) throw refusals[0];
  return all(tables);
}
