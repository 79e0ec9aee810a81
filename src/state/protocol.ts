import type { Dataset } from '../core/data/dataset';
import { presetSettings, type Settings } from '../engine/settings';
import { setSettings, useView } from './view';

/** The user's own settings, while Papers has put a paper's in their place. */
let own: { data: string; settings: Settings } | undefined;

/** Puts a paper's settings in place until Papers is left. */
export function tryProtocol(preset: string, dataset: Dataset): void {
  const { data, settings } = useView.getState();
  if (settings.preset === 'none') own = { data: data.id, settings };
  setSettings(presetSettings(preset, dataset));
}

/** Goes back to the user's own settings, or to the defaults if the paper's came with a link or from Settings. */
export function leaveProtocol(dataset: Dataset): void {
  const kept = own?.data === useView.getState().data.id ? own.settings : undefined;
  setSettings(kept ?? presetSettings('none', dataset));
}

useView.subscribe((now, before) => {
  if (!own || before.view !== 'papers' || now.view === 'papers') return;
  const { data, settings } = own;
  own = undefined;
  // A link or a step in history brings settings of its own.
  if (now.settings === before.settings && now.settings.preset !== 'none' && now.data.id === data)
    setSettings(settings);
});
