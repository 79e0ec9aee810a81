import type { Dataset, Family, Feedback } from '../../core/data/dataset';
import type { Measure } from '../../core/measures/measures';
import type { Settings, SettingsPatch } from '../settings/settingsSchema';

/** A paper's figures. */
export interface Printed {
  /** Such as "Tables 1 and 3". */
  source: string;
  /** `row` is the paper's name for it. */
  value(row: string, measure: Measure): number | undefined;
}

/** A way to run an experiment and report it. */
export interface Protocol {
  label: string;
  /** What it changes of the default settings. */
  settings(dataset: Pick<Dataset, 'folds'>): SettingsPatch;
  /** The settings that make it what it is. With one of them changed, results are no longer this protocol's. */
  definedBy: (keyof Settings)[];
  /** Its own measures, with the one that decides; otherwise all that suit the data are used. */
  measures?(feedback: Feedback): { all: Measure[]; main: Measure } | undefined;
  /** For a measure at k, only the top k is reranked. */
  reranksToCutOff?: boolean;
  printed?(family: Family | undefined, settings: Pick<Settings, 'given'>): Printed | undefined;
  /** To be shown wherever its results are. */
  caveat?: string;
}

/** The method of the papers: a random split, all-time POP, no tuning, and Zhang et al.'s model, estimator and rule. */
export const papersMethod: SettingsPatch = {
  split: 'random',
  tune: false,
  model: 'bpr',
  baseline: 'pop',
  estimator: 'paper',
  rule: 'Dom',
};
