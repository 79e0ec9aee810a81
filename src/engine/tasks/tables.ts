import type { Stage } from '../../core/data/split';
import { rowCount } from '../../core/data/sparse';
import {
  directionOf,
  mainMeasure,
  parseMeasure,
  scoredUsers,
  type Measure,
} from '../../core/measures/measures';
import type { Comparison } from '../../core/measures/statistics';
import type { OptPolicy } from '../../core/policies/census';
import { hasEvidence } from '../../core/policies/recommendations';
import type { Served } from '../../core/policies/serve';
import { ruleNames, sides, type Side } from '../../core/portfolio/switch';
import { all, derive, job, type Task } from '../runtime/task';
import type { ModelId } from '../settings';
import { importId, isPairs, labelOf, whyNotValidated, type Study } from '../study';
import { adaptiveB, contest, greedyContest } from './contests';
import { lists } from './lists';
import { heldOut, known } from './slices';

/** One policy's results: for each of the table's measures, the score of each scored user. */
export interface Row {
  name: string;
  scores: Float64Array[];
  /** Set for the Opt rows at the shared b, which a census can bring up to date. */
  policy?: OptPolicy;
  /** Golden chooses with the held-out data in view. */
  upperBound?: boolean;
}

/** 0 of nobody. A plain loop, as a frame of a drag takes dozens of these. */
export function meanOf(scores: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < scores.length; k++) sum += scores[k];
  return sum / (scores.length || 1);
}

export function measuresOf(study: Study): Measure[] {
  const { n, preset } = study.settings;
  if (isPairs(study)) return ['RankHit', `ppref@${n}`];
  if (preset === 'zhang') return ['P@3', 'P@5', 'PaperNDCG@3', 'PaperNDCG@5', 'MRR@5'];
  const cuts = [3, 5].filter((k) => k < n).concat(n);
  const at = (family: 'P' | 'NDCG') => cuts.map((k): Measure => `${family}@${k}`);
  return [...at('P'), ...at('NDCG'), `MRR@${n}`, `MAP@${n}`, `Recall@${n}`, `NoHit@${n}`];
}

export function mainMeasureOf(study: Study): Measure {
  const measure = mainMeasure(study.dataset.scale.feedback, study.settings.n);
  return measuresOf(study).includes(measure) ? measure : 'PaperNDCG@5';
}

/** The length of list that is reranked for a measure. Zhang et al. rerank the top k alone for a measure at k. */
export const lengthFor = (study: Study, measure: Measure): number =>
  study.settings.preset === 'zhang' && !isPairs(study) ? parseMeasure(measure).k : study.settings.n;

/** The measures grouped by the length of list that they judge. */
export function heatsOf(study: Study): { n: number; measures: Measure[] }[] {
  const measures = measuresOf(study);
  const lengths = [...new Set(measures.map((measure) => lengthFor(study, measure)))];
  return lengths.map((n) => ({ n, measures: measures.filter((measure) => lengthFor(study, measure) === n) }));
}

/** Scores each heat, by policy and then by measure, and joins them into rows. */
function rowsOver(
  study: Study,
  heads: Omit<Row, 'scores'>[],
  scoreHeat: (n: number, measures: Measure[]) => Task<Float64Array[][]>,
): Task<Row[]> {
  const heats = heatsOf(study);
  const results = all(heats.map(({ n, measures }) => scoreHeat(n, measures)));
  const places = measuresOf(study).map((measure) => {
    const heat = heats.findIndex(({ measures }) => measures.includes(measure));
    return [heat, heats[heat].measures.indexOf(measure)];
  });
  return derive('rows', { heads, results }, (inputs) =>
    heads.map((head, row) => ({
      ...head,
      scores: places.map(([heat, column]) => inputs.results[heat][row][column]),
    })),
  );
}

export const servedRow = (
  study: Study,
  stage: Stage,
  name: string,
  served: (n: number) => Task<Served>,
): Task<Row[]> =>
  rowsOver(study, [{ name }], (n, measures) =>
    all([job('score', 'Scoring', { served: served(n), heldOut: heldOut(study, stage), measures })]),
  );

export const modelRow = (study: Study, stage: Stage, model: ModelId): Task<Row[]> =>
  servedRow(study, stage, labelOf(model), () => lists(study, stage, model));

export const modelOn = ({ settings }: Study, side: Side): ModelId =>
  side === 'popular' ? settings.baseline : settings.model;

export const optPolicies: OptPolicy[] = [...sides, ...ruleNames, 'Golden'];

/** The papers' names: Opt-BPR, Opt-POP, Opt-Lin. */
export const optName = (study: Study, policy: OptPolicy): string =>
  `Opt-${policy === 'personalized' || policy === 'popular' ? labelOf(modelOn(study, policy)) : policy}`;

/** Every Opt policy at one b, or with `'adaptive'` at each user's own. */
export function optRows(study: Study, stage: Stage, b: number | 'adaptive'): Task<Row[]> {
  const heads = optPolicies.map((policy) => ({
    name: optName(study, policy) + (b === 'adaptive' ? '-A' : ''),
    policy: b === 'adaptive' ? undefined : policy,
    upperBound: policy === 'Golden',
  }));
  return rowsOver(study, heads, (n, measures) =>
    job('scoreOpt', 'Scoring', {
      contest: contest(study, stage, n),
      heldOut: heldOut(study, stage),
      b: b === 'adaptive' ? adaptiveB(study) : b,
      policies: optPolicies,
      measures,
    }),
  );
}

export const greedyName = (study: Study, side: Side): string => `Greedy-${labelOf(modelOn(study, side))}`;

const greedyRow = (study: Study, side: Side, b: number) =>
  servedRow(study, 'test', greedyName(study, side), (n) =>
    job('greedyLists', 'Reranking with Greedy', { contest: greedyContest(study, 'test', n), side, b }),
  );

/** Rows of several tasks, each name once. */
export const joinRows = (groups: Task<Row[]>[]): Task<Row[]> =>
  derive('join rows', { groups: all(groups) }, (inputs) => [
    ...new Map(inputs.groups.flat().map((row) => [row.name, row])).values(),
  ]);

/** Why the two lists cannot be scored on validation data, if they cannot. */
export const whyNoValidation = (study: Study): string | undefined =>
  whyNotValidated(study, study.settings.model) ?? whyNotValidated(study, study.settings.baseline);

/** The rows of Zhang et al.'s Tables 1 and 3. The first is the personal model, which the rest are compared with. */
export const zhangRows = (study: Study, b: number): Task<Row[]> =>
  joinRows([
    ...sides.flatMap((side) => [modelRow(study, 'test', modelOn(study, side)), greedyRow(study, side, b)]),
    ...study.imports.map((entry) => modelRow(study, 'test', importId(entry))),
    optRows(study, 'test', b),
    ...(study.settings.adaptive && !whyNoValidation(study) ? [optRows(study, 'test', 'adaptive')] : []),
  ]);

/** Who is scored, and who is not. */
export interface Cohort {
  users: Int32Array;
  /** Users with nothing liked in the held-out data. */
  skipped: number;
  /** Scored users with no training data at all, and those with none that a personal model can use. */
  cold: number;
  fallback: number;
}

export const cohort = (study: Study, stage: Stage): Task<Cohort> =>
  derive('cohort', { known: known(study, stage), heldOut: heldOut(study, stage) }, (slices) => {
    const users = scoredUsers(slices.heldOut);
    const { ratings, pairs } = slices.known;
    return {
      users,
      skipped: ratings.users - users.length,
      cold: users.filter((user) => rowCount(ratings, user) + rowCount(pairs, user) === 0).length,
      fallback: users.filter((user) => !hasEvidence(slices.known, user)).length,
    };
  });

export interface Table {
  measures: Measure[];
  rows: Row[];
  baseline: string;
  /** By row name and then by measure; the baseline and the upper bounds have none. */
  comparisons: Map<string, Comparison[]>;
}

/** Compares each row with the baseline on each measure, with Holm's correction over the whole table. */
export function tested(study: Study, rows: Task<Row[]>, baseline: string | Task<string>): Task<Table> {
  const measures = measuresOf(study);
  const rivals = (table: { rows: Row[]; baseline: string }) =>
    table.rows.filter((row) => row.name !== table.baseline && !row.upperBound);
  const contrasts = derive('contrasts', { rows, baseline }, (table) => {
    const { scores } = table.rows.find((row) => row.name === table.baseline)!;
    return rivals(table).flatMap((row) =>
      measures.map((measure, k) => ({
        system: row.scores[k],
        baseline: scores[k],
        direction: directionOf(measure),
      })),
    );
  });
  const results = job('compare', 'Testing the differences', { contrasts, seed: study.settings.seed });
  return derive('table', { rows, baseline, results }, (table) => ({
    measures,
    rows: table.rows,
    baseline: table.baseline,
    comparisons: new Map(
      rivals(table).map(({ name }, k) => [
        name,
        table.results.slice(k * measures.length, (k + 1) * measures.length),
      ]),
    ),
  }));
}

export const zhangTable = (study: Study, b: number): Task<Table> =>
  tested(study, zhangRows(study, b), labelOf(study.settings.model));
