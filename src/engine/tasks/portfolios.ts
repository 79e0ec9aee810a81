import { foldCount, validation, type Stage } from '../../core/data/split';
import { estimators, type EstimatorId } from '../../core/estimators/estimators';
import { gridAround } from '../../core/policies/adaptive';
import type { ListPortfolios, SwitchPortfolios } from '../../core/policies/portfolios';
import type { Reranker } from '../../core/policies/topLists';
import { sides, type Side } from '../../core/portfolio/switch';
import { choosingMeasure } from '../protocolOf';
import { all, defineStep, gather, job, partOf, type Task } from '../runtime/task';
import type { ListId } from '../settings';
import {
  isImport,
  isLongOnly,
  isPairs,
  isPersonal,
  isTimeline,
  listOn,
  unitsOf,
  validatable,
  validationStages,
  type Study,
} from '../study';
import { estimatorParts } from './estimators';
import { validatedImports } from './learned';
import { lists } from './lists';
import { pmf } from './pmf';
import { heldOut, known, stageLabel } from './slices';

/** Every user's portfolio of a list's first `n` items, with the covariance that `reranker` is set to use. */
export function listPortfolios(
  study: Study,
  stage: Stage,
  list: ListId,
  n = study.settings.n,
  reranker: Reranker = 'Opt',
): Task<ListPortfolios> {
  const { estimator, greedyCovariance } = study.settings;
  const latent = reranker === 'Greedy' && greedyCovariance === 'latent' && !isPairs(study);
  const ownUnits = isImport(list) && estimators[estimator].takesImportedEstimates;
  return job('portfolios', stageLabel('Solving portfolios', stage), {
    lists: lists(study, stage, list, n),
    estimator,
    parts: estimatorParts(study, stage),
    known: known(study, stage),
    latent: latent ? pmf(study, stage) : undefined,
    options: {
      n,
      longOnly: isLongOnly(study),
      personal: isPersonal(list),
      ownUnits: ownUnits ? unitsOf(study) : undefined,
    },
  });
}

const pairUp = defineStep(
  'pair up',
  (
    inputs: Record<Side, ListPortfolios> & {
      estimator: EstimatorId;
      againstPopular: boolean;
      freeB?: number;
    },
  ): SwitchPortfolios => {
    const { personalized, popular } = inputs;
    const { b } = estimators[inputs.estimator];
    return {
      personalized,
      popular,
      fallback: personalized.fallback.map((falls) => falls & Number(inputs.againstPopular)),
      defaultB: inputs.freeB ?? b?.defaultB ?? personalized.levelB,
      middleB: b?.middleB ?? personalized.levelB,
    };
  },
);

/** The largest b that costs nothing on validation data, for an estimator that takes its default from there. It is part of tuning. */
function freeB(base: Study): Task<number> | undefined {
  const study = validatable(base);
  const grid = estimators[study.settings.estimator].b?.validated;
  if (!grid || !study.settings.tune) return undefined;
  const windows = validationStages(study).map((stage) =>
    gather({ portfolios: switchPortfolios(study, stage), heldOut: heldOut(study, stage) }),
  );
  return job('freeB', 'Choosing b', { windows: all(windows), measure: choosingMeasure(study), grid });
}

/** The study's two lists, set against each other. */
export function switchPortfolios(study: Study, stage: Stage, n = study.settings.n): Task<SwitchPortfolios> {
  const [personalized, popular] = sides.map((side) => listPortfolios(study, stage, listOn(study, side), n));
  const againstPopular = !isPersonal(listOn(study, 'popular'));
  const { estimator } = study.settings;
  return pairUp({
    personalized,
    popular,
    estimator,
    againstPopular,
    freeB: stage === 'test' ? freeB(study) : undefined,
  });
}

/** The data's default b. It depends on the training data alone. */
export const defaultB = (study: Study): Task<number> => partOf(switchPortfolios(study, 'test'), 'defaultB');

const adaptiveGrid = defineStep('adaptive grid', ({ middleB }: { middleB: number }) =>
  gridAround(middleB, 17),
);

/** Each user's own b, by cross-validation on the training data. An import cannot be refitted, and has one fold. */
export function adaptiveB(study: Study): Task<Float64Array> {
  const shown = sides.map((side) => listOn(study, side));
  const blends =
    shown.includes('blend') ||
    estimators[study.settings.estimator].needs(study.dataset.scale.feedback).includes('signals');
  const imported = shown.some(isImport) || (blends && validatedImports(study).length > 0);
  const label = 'Choosing each user’s b';
  const grid = adaptiveGrid({ middleB: partOf(switchPortfolios(study, 'test'), 'middleB') });
  const folds = (
    imported ? [validation] : isTimeline(study) ? validationStages(study) : [...Array(foldCount).keys()]
  ).map((stage) =>
    job('sweepUsers', label, {
      portfolios: switchPortfolios(study, stage),
      heldOut: heldOut(study, stage),
      measure: choosingMeasure(study),
      grid,
    }),
  );
  return job('adapt', label, { grid, folds: all(folds) });
}
