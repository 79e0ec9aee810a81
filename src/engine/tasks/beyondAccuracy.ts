import { genresOf } from '../../core/data/items';
import type { BeyondValues } from '../../core/measures/beyondAccuracy';
import { gridAround } from '../../core/policies/adaptive';
import { cautionPool } from '../../core/policies/caution';
import { comparedModels } from '../policies/plain';
import { isUpperBound, policyLists, type Policy } from '../policies/policy';
import { choosingMeasure } from '../protocolOf';
import { all, constant, defineStep, gather, job, partOf, type Task } from '../runtime/task';
import { attributesKey, forScoring, listOn, studyInput, type Study } from '../study';
import { estimatorParts } from './estimators';
import { firstItems, lists } from './lists';
import { modelTable } from './modelTable';
import { switchPortfolios } from './portfolios';
import { heldOut, known } from './slices';
import { distinct, type ScoreTable } from './tables';

const judging = (study: Study) => ({
  known: known(study, 'test'),
  heldOut: heldOut(study, 'test'),
  genres: constant(['genres', attributesKey(study.dataset)], genresOf(study.dataset)),
});

export interface BeyondRow {
  policy: Policy;
  values: BeyondValues;
}

const pairUp = defineStep('rows beyond accuracy', (inputs: { policies: Policy[]; values: BeyondValues[] }) =>
  inputs.policies.map((policy, k): BeyondRow => ({ policy, values: inputs.values[k] })),
);

/** The study under which a policy's table asks for its lists. Zhang's rows share theirs with the plots. */
const studyFor = (study: Study, policy: Policy): Study =>
  (policy.kind === 'rerank' || policy.kind === 'switch') && !policy.on ? study : forScoring(study);

/** The measures beyond accuracy, of each policy that has lists. */
export function beyondRows(study: Study, asked: Policy[]): Task<BeyondRow[]> {
  const { n } = study.settings;
  const policies = distinct(asked).filter((policy) => !isUpperBound(policy));
  const values = job('beyondAccuracy', 'Measuring reach and variety', {
    ...judging(study),
    policies: all(
      policies.map((policy) =>
        firstItems({ lists: policyLists(studyFor(study, policy), 'test', policy, n)!, n }),
      ),
    ),
  });
  return pairUp({ policies, values });
}

const rowsOfTable = defineStep('table beyond accuracy', (inputs: { study: Study; table: ScoreTable }) =>
  beyondRows(
    inputs.study,
    inputs.table.rows.map(({ policy }) => policy),
  ),
);

/** The same for the rows of the table of models. */
export const tableBeyondAccuracy = (study: Study): Task<BeyondRow[]> =>
  rowsOfTable({ study: studyInput(study), table: modelTable(study) });

const cautionGrid = defineStep('caution grid', ({ middleB }: { middleB: number }) => gridAround(middleB, 41));

/** The personal model's lists along the slider's range of b, beside each of `comparedModels`. */
export function caution(study: Study) {
  const { n, estimator } = study.settings;
  const portfolios = switchPortfolios(study, 'test');
  const [middleB, defaultB] = [partOf(portfolios, 'middleB'), partOf(portfolios, 'defaultB')];
  const grid = cautionGrid({ middleB });
  const trace = job('traceCaution', 'Choosing lists along b', {
    ...judging(study),
    policies: all(
      comparedModels(study).map((id) => firstItems({ lists: lists(forScoring(study), 'test', id), n })),
    ),
    lists: lists(study, 'test', listOn(study, 'personalized'), cautionPool(n)),
    estimator,
    parts: estimatorParts(study, 'test'),
    grid,
    n,
    measure: choosingMeasure(study),
  });
  return gather({ trace, grid, middleB, defaultB });
}

export type Caution = ReturnType<typeof caution> extends Task<infer T> ? T : never;
