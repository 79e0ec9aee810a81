import type { Slice } from '../../../core/data/slice';
import { validation, type Stage } from '../../../core/data/split';
import { paperUnits, type Units } from '../../../core/estimators/estimator';
import type { PaperFit } from '../../../core/estimators/paper';
import {
  chooseCentre,
  fitPmf,
  fitPmfToLikes,
  type Centre,
  type CentreChoice,
  type Pmf,
} from '../../../core/estimators/pmf';
import type { Trial } from '../../../core/measures/wholeRanking';
import type { CprSettings } from '../../../core/models/cpr';
import type { IalsSettings } from '../../../core/models/ials';
import { fitCprPosterior } from '../../../core/pairwise/cprEstimator';
import type { AlsSettings } from '../../../core/parameters';
import { seeded } from '../../../core/random';
import { known, seedFor, stageLabel, trialOf } from '../../data/slices';
import { past } from '../../data/timeline';
import { parametersOf } from '../../models/parameters';
import { defineJob, gather, partOf, type Task } from '../../runtime/task';
import { followsPaper, isPairs, vary, type Study } from '../../study';

interface Fitting<S> {
  known: Slice;
  settings: S;
  seed: string;
}

const checkCentre = defineJob(
  'pmfCentre',
  ({ known, heldOut, settings, seed }: Fitting<AlsSettings> & Trial) =>
    chooseCentre(known, heldOut, settings, seeded(seed)),
);
const pmfOfRatings = defineJob(
  'pmf',
  ({ known, settings, centre, seed }: Fitting<AlsSettings> & { centre: Centre }, progress) =>
    fitPmf(known, settings, centre, seeded(seed), progress),
);
const pmfOfLikes = defineJob('pmfOfLikes', ({ known, settings, seed }: Fitting<IalsSettings>, progress) =>
  fitPmfToLikes(known, settings, seeded(seed), progress),
);
const cprPosterior = defineJob('cprPosterior', ({ known, settings, seed }: Fitting<CprSettings>, progress) =>
  fitCprPosterior(known, settings, seed, progress),
);

function pmfSettings({ settings }: Study) {
  const { factors, regularisation, iterations } = settings.pmf;
  return { factors, regularisation, iterations };
}

/** The check that decides what PMF shrinks toward, where the settings leave that open. */
export function centreChoice(study: Study): Task<CentreChoice> | undefined {
  const { feedback } = study.dataset.scale;
  if (study.settings.pmf.centre !== 'auto' || feedback === 'likes' || feedback === 'pairs') return undefined;
  return checkCentre('Checking PMF on validation data', {
    ...trialOf(study, validation),
    settings: pmfSettings(study),
    seed: seedFor(study, validation, 'pmf'),
  });
}

export function pmf(study: Study, stage: Stage): Task<Pmf> {
  const { settings } = study;
  const label = stageLabel('Estimating reward and risk', stage);
  const common = { known: known(study, stage), seed: seedFor(study, stage, 'pmf') };
  if (study.dataset.scale.feedback === 'likes') {
    return pmfOfLikes(label, {
      ...common,
      settings: { ...parametersOf(study, 'ials'), factors: settings.pmf.factors },
    });
  }
  const choice = centreChoice(study);
  const fixed = settings.pmf.centre === 'mean' ? 'mean' : 'zero';
  const centre = choice ? partOf(choice, 'centre') : fixed;
  return pmfOfRatings(label, { ...common, settings: pmfSettings(study), centre });
}

export function paperFit(study: Study, stage: Stage): Task<PaperFit> {
  if (!isPairs(study)) return gather({ pmf: pmf(study, stage), correlation: study.settings.correlation });
  return gather({
    cprPosterior: cprPosterior(stageLabel('Estimating reward and risk', stage), {
      known: known(study, stage),
      settings: parametersOf(study, 'cpr'),
      seed: seedFor(study, stage, 'cpr'),
    }),
  });
}

export const unitsOf = (study: Study): Units => paperUnits(past(study).scale);

/** The study under Zhang et al.'s method, whichever it has. */
export const underPaper = (study: Study): Study =>
  followsPaper(study) ? study : vary(study, { estimator: 'paper' });
