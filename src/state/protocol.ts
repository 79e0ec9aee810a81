import type { Dataset } from '../core/data/dataset';
import { presetSettings, type Settings } from '../engine/settings';
import { savedChoices } from './choices';
import { showSettings } from './open';
import { setSettings, useView } from './view';

/** The user's own settings, while Papers has put a paper's in their place. */
let own: { data: string; settings: Settings } | undefined;

/** Puts a paper's settings in place until Papers is left. */
export function tryProtocol(preset: string, dataset: Dataset): void {
  const { data, settings } = useView.getState();
  if (settings.preset === 'none') own = { data: data.id, settings };
  showSettings(presetSettings(preset, dataset), false);
}

/** Goes back to the user's own settings, or to the defaults if they have none but a paper's. */
export function leaveProtocol(dataset: Dataset): void {
  const { id } = useView.getState().data;
  const kept = own?.data === id ? own.settings : savedChoices(id)?.settings;
  own = undefined;
  if (kept?.preset === 'none') showSettings(kept, true);
  else setSettings(presetSettings('none', dataset));
}

useView.subscribe((now, before) => {
  if (!own || before.view !== 'papers' || now.view === 'papers') return;
  const { data, settings } = own;
  own = undefined;
  // A link or a step in history brings settings of its own.
  if (now.settings === before.settings && now.settings.preset !== 'none' && now.data.id === data)
    showSettings(settings, true);
});
