import { pricesOf } from '../../core/data/items';
import type { Slice } from '../../core/data/slice';
import { verdictOf, type Evidence, type SegmentGain, type Verdict } from '../../core/measures/gains';
import { hitsOfLists, type Hits } from '../../core/measures/hits';
import type { Measure } from '../../core/measures/measures';
import { meanOf, type Difference } from '../../core/measures/statistics';
import type { TopLists } from '../../core/policies/topLists';
import { autoChoice, autoLists, autoPolicy, type AutoChoice } from '../policies/auto';
import { fixedKindOf, type FixedPolicy } from '../policies/fixed';
import { plainPolicy } from '../policies/plain';
import { comparedPolicies, type Policy } from '../policies/policy';
import { mainMeasureOf } from '../protocolOf';
import { defineStep, gather, job, partOf, type Task } from '../runtime/task';
import type { ListId } from '../settings';
import {
  forScoring,
  isPairs,
  isPersonal,
  listOn,
  popularModel,
  studyInput,
  vary,
  type Study,
} from '../study';
import { validatesInTime } from '../timeline';
import { cohort, type Cohort } from './scores';
import { scoredSegments } from './segments';
import { heldOut } from './slices';
import { findRow, rowOf, scoreTable, type ScoreTable } from './tables';

/** What personalizing is judged against: the best list that is not personal, unless the settings name another such. */
function baselineOf(study: Study, { bestPopular }: AutoChoice): ListId {
  const named = listOn(study, 'popular');
  return isPersonal(named) || named === popularModel(study) ? bestPopular : named;
}

/** Defines a task that needs to know what Auto chose. */
function afterChoice<T>(
  name: string,
  build: (study: Study, choice: AutoChoice, baseline: FixedPolicy) => Task<T>,
) {
  const step = defineStep(name, ({ study, choice }: { study: Study; choice: AutoChoice }) =>
    build(study, choice, plainPolicy(baselineOf(study, choice))),
  );
  return (study: Study): Task<T> => step({ study: studyInput(forScoring(study)), choice: autoChoice(study) });
}

/** Every model's plain list, Blend, the best personal policy and Auto, against the baseline. */
export const modelTable = afterChoice('model table', (study, { personal }, baseline): Task<ScoreTable> => {
  const others = comparedPolicies(study).filter(({ kind }) => kind !== 'auto');
  return scoreTable(study, 'test', [...others, personal, autoPolicy], baseline);
});

/** What was chosen on validation data, and how it fared on the test data. */
export interface Finding extends Evidence {
  choice: AutoChoice;
  measure: Measure;
  baseline: ListId;
  /** The baseline's mean score, and the differences from it of the best personal policy and of Auto. */
  base: number;
  personal: Difference;
  auto: Difference;
  verdict: Verdict;
  scored: Cohort;
}

const readFinding = defineStep(
  'finding figures',
  ({
    table,
    ...found
  }: Pick<Finding, 'choice' | 'measure' | 'baseline' | 'scored'> & { table: ScoreTable }): Finding => {
    const k = table.measures.indexOf(found.measure);
    const [personal, auto] = [found.choice.personal, autoPolicy].map(
      (policy) => findRow(table.rows, policy)!.differences![k],
    );
    const evidence = {
      withHistory: found.scored.users.length - found.scored.cold,
      differing: personal.wins + personal.losses,
    };
    const base = meanOf(findRow(table.rows, table.baseline)!.scores[k]);
    return { ...found, ...evidence, base, personal, auto, verdict: verdictOf(personal.interval, evidence) };
  },
);

export const finding = afterChoice('finding', (study, choice, baseline) =>
  readFinding({
    table: scoreTable(study, 'test', [baseline, choice.personal, autoPolicy], baseline),
    choice,
    measure: mainMeasureOf(study),
    baseline: baselineOf(study, choice),
    scored: cohort(study, 'test'),
  }),
);

/** Where the data has times and is split at random, the same question asked of its future. Imports have seen that. */
export const timelineFinding = (study: Study): Task<Finding> | undefined =>
  study.settings.split === 'random' && validatesInTime(study.dataset) && !isPairs(study)
    ? finding({ ...vary(study, { split: 'time', baseline: null }), imports: [] })
    : undefined;

/** The best personal policy against the baseline, in each segment. */
export const gainsBySegment = afterChoice('segment gains', (study, choice, baseline): Task<SegmentGain[]> => {
  const scoresOf = (policy: Policy) => {
    const row = rowOf(study, 'test', policy, [mainMeasureOf(study)]);
    return partOf(partOf(row, 'scores'), 0);
  };
  return job('gains', 'Comparing the segments', {
    personal: scoresOf(choice.personal),
    popular: scoresOf(baseline),
    stages: scoredSegments(study, ['test']),
  });
});

const countHits = defineStep('hits', (inputs: { study: Study; lists: TopLists; heldOut: Slice }): Hits => {
  const { dataset, settings } = inputs.study;
  return hitsOfLists(inputs.lists, inputs.heldOut, settings.n, pricesOf(dataset));
});

export const hitsByPolicy = afterChoice('hits by policy', (study, choice, baseline) => {
  const hitsOf = (lists: Task<TopLists>) =>
    countHits({ study: studyInput(study), lists, heldOut: heldOut(study, 'test') });
  const listsOf = (policy: FixedPolicy) => fixedKindOf(policy).lists(study, 'test', policy, study.settings.n);
  return gather({
    baseline: hitsOf(listsOf(baseline)),
    personal: hitsOf(listsOf(choice.personal)),
    auto: hitsOf(autoLists(study)),
  });
});
