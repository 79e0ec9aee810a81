import { mean, range, sum } from 'd3';
import { observations } from '../../../core/data/dataset';
import { rowCount } from '../../../core/data/sparse';
import type { Measure } from '../../../core/measures/measures';
import { summarise, type Cells, type Runs } from '../../../core/measures/repeats';
import { pooled, scoreRankings, type Fractions, type Trial } from '../../../core/measures/wholeRanking';
import { modelOf, type BuiltInModel, type ParameterValues } from '../../../core/models/builtIn';
import { silent, type Progress } from '../../../core/progress';
import { hashText, seeded } from '../../../core/random';
import { Diverged, Refusal } from '../../../core/refusal';
import { searchSimplex } from '../../../core/tuning/tuner';
import { formatCount } from '../../../core/numbers';
import { trialOf } from '../../data/slices';
import type { ModelRequest } from '../../models/fitLists';
import { labelOf } from '../../models/listIds';
import { parametersOf, setParameters } from '../../models/parameters';
import { all, constant, defineJob, defineStep, gather, partOf, type Task } from '../../runtime/task';
import { isPairs, vary, type Study } from '../../study';
import { divideUsers, givenMeasures, givenMethods, repeats, tuningRepeats, type GivenMethod } from './givenN';

export interface GivenRow extends GivenMethod {
  /** What the search found, for a model that is fitted by SGD. */
  tuned?: ParameterValues;
  /** Nothing if it diverged. */
  cells: Cells | undefined;
}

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

const overlaid = defineStep('overlaid parameters', (inputs: Record<'base' | 'over', ParameterValues>) => ({
  ...inputs.base,
  ...inputs.over,
}));

interface RankingRequest extends ModelRequest {
  trial: Trial;
  users: Int32Array;
  measures: Measure[];
  seed: string;
}

/** A model's whole rankings for some users, judged by each measure. Nothing if it diverges. */
function scoreModel(input: RankingRequest, progress: Progress): Fractions[] | undefined {
  const { trial, users, measures, seed } = input;
  const model = modelOf(input.model);
  try {
    const scorer = model.scorer!(model.fit(trial.known, input.parameters, seeded(seed), silent));
    return scoreRankings(scorer, trial, users, measures, seeded(seed, 'ties'), progress);
  } catch (error) {
    if (error instanceof Diverged) return undefined;
    throw error;
  }
}

const rankingScores = defineJob('rankingScores', scoreModel);

const tuneRankings = defineJob(
  'tuneRankings',
  (
    { trials, parameters: from, ...request }: Omit<RankingRequest, 'trial'> & { trials: Trial[] },
    progress,
  ) => {
    const scoreOf = (parameters: ParameterValues, trial: Trial) => {
      const scores = scoreModel({ ...request, parameters, trial }, silent);
      return scores ? (pooled(scores[0]) ?? 0) : -trials.length;
    };
    return searchSimplex(
      from,
      (parameters) => mean(trials, (trial) => scoreOf(parameters, trial))!,
      progress,
    );
  },
);

const summariseRepeats = defineJob('summariseRepeats', (input: { runs: Runs[]; measures: Measure[] }) =>
  summarise(input.runs, input.measures),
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
  const { factors, pairsPerUser } = parametersOf(study, 'cpr');
  // The paper gives every method as many factors, and the same comparisons.
  const untuned = (model: BuiltInModel): ParameterValues => ({
    ...parametersOf(study, model),
    factors,
    pairsPerUser,
    ...setParameters(study, model),
  });

  const trials = range(repeats).map((repeat) => {
    const split = vary(study, {
      split: 'given',
      cut: { share: 0 },
      seed: hashText(`${seed}/repeat ${repeat}`),
    });
    return gather(trialOf(split, 'test'));
  });

  function tuned(model: BuiltInModel): Task<ParameterValues> | undefined {
    if (!('epochs' in untuned(model))) return undefined;
    return tuneRankings(`Given ${given}: tuning ${labelOf(study, model)}`, {
      model,
      parameters: untuned(model),
      trials: all(trials.slice(0, tuningRepeats(groups.tuning.length))),
      users: users('tuning'),
      measures: measures.slice(0, 1),
      seed: `${seed}/tuning`,
    });
  }

  function runsOf({ model, variant }: GivenMethod) {
    const parameters = overlaid({ base: tuned(model) ?? untuned(model), over: variant?.parameters ?? {} });
    const scores = trials.map((trial, repeat) =>
      rankingScores(
        `Given ${given}: ${variant?.label ?? labelOf(study, model)}, repeat ${repeat + 1} of ${repeats}`,
        {
          model,
          parameters,
          trial,
          users: users('reported'),
          measures,
          seed: `${seed}/repeat ${repeat}`,
        },
      ),
    );
    return gather({ scores: all(scores), extra: Boolean(variant) });
  }

  const methods = givenMethods(dataset.scale.feedback);
  const cells = summariseRepeats(`Given ${given}: testing the differences`, {
    runs: all(methods.map(runsOf)),
    measures,
  });
  return gather({
    given,
    users: groups.reported.length,
    tuningUsers: groups.tuning.length,
    skipped: dataset.userIds.length - groups.reported.length - groups.tuning.length,
    measures,
    rows: all(
      methods.map((method, k) => gather({ ...method, tuned: tuned(method.model), cells: partOf(cells, k) })),
    ),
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
