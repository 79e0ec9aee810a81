import type { Dataset } from '../core/data/dataset';
import { settingsFor, type Settings } from '../engine/settings/settings';
import { referenceTo, type ViewState } from './view';

export type Choices = Pick<ViewState, 'settings' | 'user'>;

export interface Circumstances {
  /** The view of a link whose dataset was not on this machine. */
  awaited?: ViewState;
  /** The dataset that this one is a correction of. */
  corrected?: Dataset;
  /** What the dataset was left with. */
  saved?: Choices;
}

/**
 * Settings after a correction. Those that were the data's defaults follow the corrected data. Chosen ones stay, but for
 * those that it rules out, or that would mean something else in it.
 */
function correctedSettings(settings: Settings, before: Dataset, after: Dataset): Settings {
  const [usual, fresh] = [before, after].map((dataset) => settingsFor(dataset, settings));
  if ((after.scale.feedback === 'pairs') !== (before.scale.feedback === 'pairs')) return fresh;
  const differs = (of: (dataset: Dataset) => unknown) =>
    JSON.stringify(of(before)) !== JSON.stringify(of(after));
  const splitHolds =
    (settings.split !== 'fold' || settings.fold in after.folds) &&
    (!before.time || after.time || ['random', 'given', 'fold'].includes(settings.split)) &&
    ('test' in before.folds || !('test' in after.folds));
  const automatic = (Object.keys(fresh) as (keyof Settings)[]).filter(
    (name) => settings[name] === usual[name],
  );
  return {
    ...settings,
    ...Object.fromEntries(automatic.map((name) => [name, fresh[name]])),
    ...(!splitHolds && { split: fresh.split, fold: fresh.fold }),
    ...(differs(({ events }) => events?.kinds) && { goal: '' }),
    ...(differs(({ scale }) => scale) && { liked: fresh.liked }),
  };
}

/** The view once `dataset` is the open one. */
export function viewOn(
  dataset: Dataset,
  view: ViewState,
  { awaited, corrected, saved }: Circumstances,
): ViewState {
  const data = referenceTo(dataset);
  if (view.data.id === data.id) return { ...view, data };
  if (awaited?.data.id === data.id) return { ...awaited, data, theme: view.theme };

  // These speak of the other dataset. Here their ids would name other people, and a link would give their notes away.
  const { cases, imports: _imports, files: _files, explore: _whatIf, ...sections } = view.sections;
  if (corrected) {
    const user = view.user !== undefined && dataset.userIds.includes(view.user) ? view.user : undefined;
    const settings = correctedSettings(view.settings, corrected, dataset);
    return { ...view, data, settings, user, sections: { ...sections, cases } };
  }
  const choices = saved ?? { settings: settingsFor(dataset, view.settings), user: undefined };
  return { ...view, ...choices, data, sections };
}
