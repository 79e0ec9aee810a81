import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import { fingerprintOf } from '../io/read/building/fingerprint';
import { constant, type Task } from './runtime/task';
import { overlay, type Settings, type SettingsPatch } from './settings/settings';

/** All that the slow tasks depend on. b and the rule are left out, as they need no new fit. */
export interface Study {
  dataset: Dataset;
  imports: Import[];
  /** The imports that were trained under another split. */
  leftOut?: Import[];
  settings: Omit<Settings, 'b' | 'rule'>;
  /** The model of hits has one source and one window, to give a first plot soon. */
  draft?: boolean;
}

export const vary = (study: Study, patch: SettingsPatch): Study => ({
  ...study,
  settings: overlay(study.settings, patch),
});

const attributeKeys = new WeakMap<Dataset, string>();

/** Tells a dataset's attributes from any others. */
export function attributesKey(dataset: Dataset): string {
  if (!attributeKeys.has(dataset))
    attributeKeys.set(
      dataset,
      fingerprintOf([dataset.attributes, dataset.itemAttributes, dataset.events?.price]),
    );
  return attributeKeys.get(dataset)!;
}

export const datasetInput = ({ dataset }: Study): Task<Dataset> =>
  constant([dataset.fingerprint, attributesKey(dataset)], dataset);

/** The whole study as a task's input, for a step that goes on to ask for other tasks. */
export const studyInput = (study: Study): Task<Study> =>
  constant(
    {
      data: [study.dataset.fingerprint, attributesKey(study.dataset)],
      imports: study.imports.map(({ train, fit, ...rest }) => [rest, Boolean(train), Boolean(fit)]),
      settings: { ...study.settings, b: undefined, rule: undefined },
      draft: study.draft,
    },
    study,
  );

export const isPairs = ({ dataset }: Pick<Study, 'dataset'>): boolean => dataset.scale.feedback === 'pairs';

export function userIndex({ userIds, name }: Dataset, id: string): number {
  const user = userIds.indexOf(id);
  if (user < 0) throw new Refusal(`No such user: ${name} has no user “${id}”.`);
  return user;
}

/** Whether lists are valued, and chosen between, as Zhang et al. do. Comparisons have no hits, and so no other way. */
export const followsPaper = (study: Study): boolean => study.settings.estimator === 'paper' || isPairs(study);

/** What the user has chosen of the two settings that need no new fit. */
export type Choice = Pick<Settings, 'b' | 'rule'>;
