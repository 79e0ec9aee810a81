import { timesOf } from '../../core/data/events';
import { timeAtShare } from '../../core/data/timeline';
import type { BuiltInModel, ParameterValues } from '../../core/models/builtIn';
import { Refusal } from '../../core/refusal';
import { usualCut } from '../data/timeline';
import { isPersonal, popularModel, standardModels } from '../models/listIds';
import { tunedParameters } from '../models/tuning';
import { autoPolicy } from '../plan/auto';
import { all, defineStep, gather, type Task } from '../runtime/task';
import { defaultSettings, methodSettings } from '../settings/settings';
import { studyInput, vary, type Study } from '../study';
import { comparedModels, plainPolicy } from './plain';
import { scoreTable, type ScoreTable } from './tables';

/** The shares of the events that lie before each cut. Each is scored up to the next. */
const shares = [0.6, 0.7, 0.8, 0.9];

export interface Period {
  cut: number;
  table: ScoreTable;
}

const atEachCut = defineStep(
  'over time',
  (inputs: { study: Study; cuts: number[]; models: BuiltInModel[]; tuned: ParameterValues[] }) => {
    const { study, cuts, models, tuned } = inputs;
    const fixed = vary(study, Object.fromEntries(models.map((model, k) => [model, tuned[k]])));
    const automatic = { ...defaultSettings, ...methodSettings(study.settings.estimator) };
    const periods = cuts.map((cut, k) => {
      const run = vary(fixed, { cutAt: cut, until: cuts.at(k + 1) ?? null });
      return gather({
        cut,
        table: scoreTable(
          run,
          'test',
          [...comparedModels(run).map(plainPolicy), autoPolicy(automatic)],
          plainPolicy(popularModel(run)),
        ),
      });
    });
    return all(periods);
  },
);

const valuesOf = defineStep('parameter values', ({ values }: { values: ParameterValues }) => values);

/**
 * The table of models at successive cuts. The personal models are tuned once, before the first cut; all else is
 * fitted and chosen afresh before each. Imports are left out, as they have seen what follows the earlier cuts.
 */
export function overTime(base: Study): Task<Period[]> {
  const times = timesOf(base.dataset) ?? Float64Array.of(usualCut(base.dataset));
  const cuts = [...new Set(shares.map((share) => timeAtShare(times, share)))].filter((cut) =>
    times.some((time) => time < cut),
  );
  if (!cuts.length)
    throw new Refusal(
      `Nine in ten events of ${base.dataset.name} have its earliest time, so it cannot be cut.`,
    );
  const patch = { split: 'time' as const, cutAt: cuts[0], model: null, baseline: null };
  const study = { ...vary(base, patch), imports: [] };
  const models = standardModels(study).filter(isPersonal);
  const tuned = all(models.map((model) => valuesOf({ values: tunedParameters(study, model) })));
  return atEachCut({ study: studyInput(study), cuts, models, tuned });
}
