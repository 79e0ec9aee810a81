import { genresOf, type Genres } from '../../core/data/items';
import type { Slice } from '../../core/data/slice';
import { measureBeyond, type BeyondValues } from '../../core/measures/beyondAccuracy';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import { meanOf } from '../../core/measures/statistics';
import { bGrid } from '../../core/plan/alongB';
import { servedLists, type Mixes } from '../../core/plan/mixes';
import { scoreLists, type TopLists } from '../../core/policies/topLists';
import { trialOf } from '../data/slices';
import { firstItems } from '../plan/lists';
import { mixes } from '../plan/mixes';
import { choosingMeasure } from '../protocols/protocolOf';
import { all, constant, defineJob, defineStep, type ResultOf, type Task } from '../runtime/task';
import { comparedModels, plain, plainPolicy } from '../scores/plain';
import { isUpperBound, policyLists, type Policy } from '../scores/policy';
import { distinctPolicies } from '../scores/tables';
import { attributesKey, type Study } from '../study';

interface Judging {
  known: Slice;
  heldOut: Slice;
  genres: Genres | undefined;
  policies: TopLists[];
}

const measure = defineJob('beyondAccuracy', ({ known, heldOut, genres, policies }: Judging) =>
  measureBeyond({ known, genres, users: scoredUsers(heldOut) }, policies),
);

const judging = (study: Study) => ({
  ...trialOf(study, 'test'),
  genres: constant(['genres', attributesKey(study.dataset)], genresOf(study.dataset)),
});

export interface BeyondRow {
  policy: Policy;
  values: BeyondValues;
}

const pairUp = defineStep('rows beyond accuracy', (inputs: { policies: Policy[]; values: BeyondValues[] }) =>
  inputs.policies.map((policy, k): BeyondRow => ({ policy, values: inputs.values[k] })),
);

/** The measures beyond accuracy, of each policy that has lists. */
export function beyondRows(study: Study, asked: Policy[]): Task<BeyondRow[]> {
  const { n } = study.settings;
  const policies = distinctPolicies(asked).filter((policy) => !isUpperBound(policy));
  const values = measure('Measuring reach and variety', {
    ...judging(study),
    policies: all(policies.map((policy) => firstItems({ lists: policyLists(study, 'test', policy, n)!, n }))),
  });
  return pairUp({ policies, values });
}

const trace = defineJob(
  'variety along b',
  ({ mixes, measure, ...input }: Judging & { mixes: Mixes; measure: Measure }) => {
    const { known, heldOut, genres } = input;
    const policies = [...bGrid.map((b) => servedLists(mixes, b)), ...input.policies];
    const points = measureBeyond({ known, genres, users: scoredUsers(heldOut) }, policies, [
      'Diversity',
      'Coverage',
    ]).map((values, k) => {
      const [accuracy, noHit] = scoreLists(policies[k], heldOut, [measure, `NoHit@${mixes.n}`]).map(meanOf);
      return { accuracy, noHit, diversity: values.Diversity, coverage: values.Coverage };
    });
    return { along: points.slice(0, bGrid.length), plain: points.slice(bGrid.length) };
  },
);

/** Accuracy, variety, reach and misses: of the served lists at each b of `bGrid`, and of each of `comparedModels`. */
export const varietyAlongB = (study: Study) =>
  trace('Measuring reach and variety along b', {
    ...judging(study),
    policies: all(
      comparedModels(study).map((id) =>
        firstItems({
          lists: plain.lists(study, 'test', plainPolicy(id), study.settings.n),
          n: study.settings.n,
        }),
      ),
    ),
    mixes: mixes(study, 'test'),
    measure: choosingMeasure(study),
  });

export type Variety = ResultOf<ReturnType<typeof varietyAlongB>>;
