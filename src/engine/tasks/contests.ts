import { foldCount, validation, type Stage } from '../../core/data/split';
import { learnedDefaultB, learnedMiddleB } from '../../core/learned/defaultB';
import { mainMeasure } from '../../core/measures/measures';
import { gridAround } from '../../core/policies/adaptive';
import type { Contest } from '../../core/policies/contest';
import { all, derive, job, type Task } from '../runtime/task';
import { isBuiltIn, isLongOnly, isPairs, type Study } from '../study';
import { estimator, unitsOf } from './estimators';
import { inputImports } from './learned';
import { lists } from './lists';
import { pmf } from './pmf';
import { heldOut, known, stageLabel } from './slices';

function solve(study: Study, stage: Stage, n: number, latent: boolean): Task<Contest> {
  const { settings } = study;
  return job('contest', stageLabel('Solving portfolios', stage), {
    personalized: lists(study, stage, settings.model),
    estimator: estimator(study, stage),
    popular: lists(study, stage, settings.baseline),
    known: known(study, stage),
    latent: latent ? pmf(study, stage) : undefined,
    options: {
      n,
      longOnly: isLongOnly(study),
      ownB:
        settings.estimator === 'learned' ? { defaultB: learnedDefaultB, middleB: learnedMiddleB } : undefined,
      baselineIsPopular: settings.baseline === 'pop',
      ownUnits: settings.estimator === 'paper' ? unitsOf(study) : undefined,
    },
  });
}

/** Every user's personalized and popular portfolio of `n` items. */
export const contest = (study: Study, stage: Stage, n = study.settings.n): Task<Contest> =>
  solve(study, stage, n, false);

/** The same lists, with the covariance that Greedy is set to use. */
export const greedyContest = (study: Study, stage: Stage, n: number): Task<Contest> =>
  solve(study, stage, n, study.settings.greedyCovariance === 'latent' && !isPairs(study));

/** The data's default b. It depends on the training data alone. */
export const defaultB = (study: Study): Task<number> =>
  derive('default b', { contest: contest(study, 'test') }, (inputs) => inputs.contest.defaultB);

/** Each user's own b, by cross-validation on the training data. An import cannot be refitted, and has one fold. */
export function adaptiveB(study: Study): Task<Float64Array> {
  const { model, baseline, n } = study.settings;
  const inputs = study.settings.estimator === 'learned' ? inputImports(study) : [];
  const stages = [model, baseline, ...inputs].every(isBuiltIn) ? [...Array(foldCount).keys()] : [validation];
  const label = 'Choosing each user’s b';
  const grid = derive('adaptive grid', { solved: contest(study, 'test') }, ({ solved }) =>
    gridAround(solved.middleB, 17),
  );
  const measure = mainMeasure(study.dataset.scale.feedback, n);
  const folds = stages.map((stage) =>
    job('sweepUsers', label, {
      contest: contest(study, stage),
      heldOut: heldOut(study, stage),
      measure,
      grid,
    }),
  );
  return job('adapt', label, { grid, folds: all(folds) });
}
