import { validation, type Stage } from '../../core/data/split';
import type { Units } from '../../core/estimators/estimator';
import type { Estimator } from '../../core/estimators/estimators';
import type { CentreChoice, Pmf } from '../../core/estimators/pmf';
import { derive, gather, job, type Task } from '../runtime/task';
import { isPairs, type Study } from '../study';
import { heldOut, known, seedFor, stageLabel } from './slices';

function pmfSettings({ settings }: Study) {
  const { factors, regularisation, iterations } = settings.pmf;
  return { factors, regularisation, iterations };
}

/** The check that decides what PMF shrinks toward, where the settings leave that open. */
export function centreChoice(study: Study): Task<CentreChoice> | undefined {
  const { feedback } = study.dataset.scale;
  if (study.settings.pmf.centre !== 'auto' || feedback === 'likes' || feedback === 'pairs') return undefined;
  return job('pmfCentre', 'Checking PMF on validation data', {
    known: known(study, validation),
    heldOut: heldOut(study, validation),
    settings: pmfSettings(study),
    seed: seedFor(study, validation, 'pmf'),
  });
}

export function pmf(study: Study, stage: Stage): Task<Pmf> {
  const { settings } = study;
  const label = stageLabel('Estimating reward and risk', stage);
  const common = { known: known(study, stage), seed: seedFor(study, stage, 'pmf') };
  if (study.dataset.scale.feedback === 'likes') {
    return job('pmfOfLikes', label, {
      ...common,
      settings: { ...settings.ials, factors: settings.pmf.factors },
    });
  }
  const choice = centreChoice(study);
  const fixed = settings.pmf.centre === 'mean' ? 'mean' : 'zero';
  const centre = choice ? derive('centre', { choice }, (inputs) => inputs.choice.centre) : fixed;
  return job('pmf', label, { ...common, settings: pmfSettings(study), centre });
}

export function estimator(study: Study, stage: Stage): Task<Estimator> {
  if (isPairs(study)) {
    const posterior = job('cprPosterior', stageLabel('Estimating reward and risk', stage), {
      known: known(study, stage),
      settings: study.settings.cpr,
      seed: seedFor(study, stage, 'cpr'),
    });
    return gather({ kind: 'pairs' as const, posterior });
  }
  return gather({ kind: 'paper' as const, pmf: pmf(study, stage), correlation: study.settings.correlation });
}

/** Axes are in the file's units wherever the map to 1–5 is linear. */
export function unitsOf({ dataset, settings }: Study): Units {
  const { feedback, min, max } = dataset.scale;
  const plain = { offset: 0, factor: 1 };
  if (feedback === 'pairs') return { ...plain, estimator: 'CPR posterior', reward: 'preference score' };
  if (settings.estimator === 'learned')
    return { ...plain, estimator: 'learned estimator', reward: 'chance of a hit' };
  if (feedback === 'likes') return { ...plain, estimator: 'iALS posterior', reward: 'preference score' };
  if (feedback === 'counts') return { ...plain, estimator: 'PMF posterior', reward: 'log plays, on 1–5' };
  const factor = (max - min) / 4 || 1;
  return { estimator: 'PMF posterior', reward: 'expected rating', offset: max - 5 * factor, factor };
}
