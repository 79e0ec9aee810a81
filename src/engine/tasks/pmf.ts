import { validation, type Stage } from '../../core/data/split';
import type { CentreChoice, Pmf } from '../../core/estimators/pmf';
import { parametersOf } from '../parameters';
import { job, partOf, type Task } from '../runtime/task';
import type { Study } from '../study';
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
      settings: { ...parametersOf(study, 'ials'), factors: settings.pmf.factors },
    });
  }
  const choice = centreChoice(study);
  const fixed = settings.pmf.centre === 'mean' ? 'mean' : 'zero';
  const centre = choice ? partOf(choice, 'centre') : fixed;
  return job('pmf', label, { ...common, settings: pmfSettings(study), centre });
}
