import { mainMeasure, measuresFor, parseMeasure, type Measure } from '../../core/measures/measures';
import { presetSettings, type Settings } from '../settings/settings';
import { resolvedSettings } from '../settings/settingsFile';
import { isPairs, type Study } from '../study';
import type { Printed, Protocol } from './protocol';
import { protocols } from './protocols';

export const protocolOf = ({ settings }: Study): Protocol => protocols[settings.preset];

/** The settings in which a study departs from what defines its protocol. */
export function departures(study: Study): (keyof Settings)[] {
  const preset = { ...study, settings: presetSettings(study.settings.preset, study.dataset) };
  const [ours, theirs] = [study, preset].map((each) => resolvedSettings(each, { b: null, rule: 'Quad' }));
  return protocolOf(study).definedBy.filter(
    (name) => JSON.stringify(ours[name]) !== JSON.stringify(theirs[name]),
  );
}

/** The paper's figures, where the study has the paper's data and protocol. */
export const printedOf = (study: Study): Printed | undefined =>
  departures(study).length ? undefined : protocolOf(study).printed?.(study.dataset.family, study.settings);

const ownMeasures = (study: Study) => protocolOf(study).measures?.(study.dataset.scale.feedback);

export const measuresOf = (study: Study): Measure[] =>
  ownMeasures(study)?.all ?? measuresFor(study.dataset.scale.feedback, study.settings.n);

/** The measure that a report leads with. */
export const mainMeasureOf = (study: Study): Measure => ownMeasures(study)?.main ?? choosingMeasure(study);

/** The measure by which anything is chosen on validation data. */
export const choosingMeasure = ({ dataset, settings }: Study): Measure =>
  mainMeasure(dataset.scale.feedback, settings.n);

/** The few measures that are shown for whole lists of the study's length. */
export function listMeasures(study: Study): Measure[] {
  const { n } = study.settings;
  if (isPairs(study)) return measuresOf(study);
  return [`P@${n}`, `${parseMeasure(mainMeasureOf(study)).family}@${n}`, `MRR@${n}`];
}

/** The length of list that is reranked for a measure. */
export const lengthFor = (study: Study, measure: Measure): number =>
  protocolOf(study).reranksToCutOff && !isPairs(study) ? parseMeasure(measure).k : study.settings.n;

/** Measures grouped by the length of list that they judge. */
export function byLength(study: Study, measures = measuresOf(study)): { n: number; measures: Measure[] }[] {
  const lengths = [...new Set(measures.map((measure) => lengthFor(study, measure)))];
  return lengths.map((n) => ({ n, measures: measures.filter((measure) => lengthFor(study, measure) === n) }));
}

/** The measure by which a list has "won" or "lost" for one user. */
export const winningMeasure = (study: Study): Measure =>
  isPairs(study) ? 'RankHit' : `P@${study.settings.n}`;
