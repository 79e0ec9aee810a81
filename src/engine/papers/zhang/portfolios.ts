import type { Slice } from '../../../core/data/slice';
import { foldCount, validation, type Stage } from '../../../core/data/split';
import { predictorOf, withLatentCovariance, type PaperFit } from '../../../core/estimators/paper';
import type { Pmf } from '../../../core/estimators/pmf';
import type { Measure } from '../../../core/measures/measures';
import { chooseAdaptiveB, gridAround } from '../../../core/policies/adaptive';
import { trackOptima } from '../../../core/policies/optima';
import {
  solvePortfolios,
  type ListPortfolios,
  type PortfolioOptions,
  type SwitchPortfolios,
} from '../../../core/policies/portfolios';
import type { Recommendations } from '../../../core/policies/recommendations';
import type { Reranker } from '../../../core/policies/topLists';
import { sides, type Side } from '../../../core/portfolio/switch';
import { heldOut, known, stageLabel, validationStages } from '../../data/slices';
import { isTimeline } from '../../data/timeline';
import { isImport, isLearned, isPersonal, listOn, validatedImports } from '../../models/listIds';
import { lists } from '../../plan/lists';
import { choosingMeasure } from '../../protocols/protocolOf';
import { all, defineJob, defineStep, partOf, type Task } from '../../runtime/task';
import type { ListId } from '../../settings/settings';
import { isPairs, type Study } from '../../study';
import { paperFit, pmf, unitsOf } from './estimator';

interface PortfoliosInput {
  known: Slice;
  fit: PaperFit;
  lists: Recommendations;
  options: PortfolioOptions;
  /** Takes Σ from these latent factors in place of the estimator's. */
  latent?: Pmf;
}

const solve = defineJob(
  'portfolios',
  ({ known, fit, lists, options, latent }: PortfoliosInput, progress): ListPortfolios => {
    const plain = predictorOf(fit, known);
    const predictor = latent ? withLatentCovariance(plain, latent, known) : plain;
    return {
      ...solvePortfolios(predictor, lists, options, progress),
      ...(known.feedback === 'pairs' && { continuation: lists }),
    };
  },
);

/** Every user's portfolio of a list's first `n` items, with the covariance that `reranker` is set to use. */
export function listPortfolios(
  study: Study,
  stage: Stage,
  list: ListId,
  n = study.settings.n,
  reranker: Reranker = 'Opt',
): Task<ListPortfolios> {
  const { longOnly, greedyCovariance } = study.settings;
  const latent = reranker === 'Greedy' && greedyCovariance === 'latent' && !isPairs(study);
  return solve(stageLabel('Solving portfolios', stage), {
    lists: lists(study, stage, list),
    fit: paperFit(study, stage),
    known: known(study, stage),
    latent: latent ? pmf(study, stage) : undefined,
    options: {
      n,
      longOnly: longOnly ?? false,
      personal: isPersonal(list),
      ownUnits: isImport(list) ? unitsOf(study) : undefined,
    },
  });
}

const pairUp = defineStep(
  'pair up',
  ({
    personalized,
    popular,
    againstPopular,
  }: Record<Side, ListPortfolios> & { againstPopular: boolean }): SwitchPortfolios => ({
    personalized,
    popular,
    fallback: personalized.fallback.map((falls) => falls & Number(againstPopular)),
    defaultB: personalized.levelB,
  }),
);

/** The study's two lists, set against each other. */
export function switchPortfolios(study: Study, stage: Stage, n = study.settings.n): Task<SwitchPortfolios> {
  const [personalized, popular] = sides.map((side) => listPortfolios(study, stage, listOn(study, side), n));
  return pairUp({ personalized, popular, againstPopular: !isPersonal(listOn(study, 'popular')) });
}

/** The data's default b. It depends on the training data alone. */
export const defaultB = (study: Study): Task<number> => partOf(switchPortfolios(study, 'test'), 'defaultB');

const adaptiveGrid = defineStep('adaptive grid', ({ defaultB }: { defaultB: number }) =>
  gridAround(defaultB, 17),
);

export interface Sweep {
  portfolios: SwitchPortfolios;
  heldOut: Slice;
  measure: Measure;
  grid: number[];
}

/** Each user's score for the personalized Opt list, at each b. */
const sweepUsers = defineJob('sweepUsers', ({ portfolios, heldOut, measure, grid }: Sweep) => {
  const optimaAt = trackOptima(portfolios, { heldOut, measures: [measure] });
  return grid.map((b) => optimaAt(b).scores.personalized[0]);
});

const adapt = defineJob('adapt', (input: { grid: number[]; folds: Float64Array[][] }) =>
  chooseAdaptiveB(input.grid, input.folds),
);

/** Each user's own b, by cross-validation on the training data. An import cannot be refitted, and has one fold. */
export function adaptiveB(study: Study): Task<Float64Array> {
  const shown = sides.map((side) => listOn(study, side));
  const imported = shown.some(isImport) || (shown.some(isLearned) && validatedImports(study).length > 0);
  const label = 'Choosing each user’s b';
  const grid = adaptiveGrid({ defaultB: defaultB(study) });
  const folds = (
    imported ? [validation] : isTimeline(study) ? validationStages(study) : [...Array(foldCount).keys()]
  ).map((stage) =>
    sweepUsers(label, {
      portfolios: switchPortfolios(study, stage),
      heldOut: heldOut(study, stage),
      measure: choosingMeasure(study),
      grid,
    }),
  );
  return adapt(label, { grid, folds: all(folds) });
}
