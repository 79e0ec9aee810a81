import * as v from 'valibot';
import type { Dataset } from '../core/data/dataset';
import { presetSettings } from '../engine/settings/settings';
import type { Settings } from '../engine/settings/settingsSchema';
import { savedChoices } from './choices';
import { showSettings } from './library/open';
import { useSession } from './session';
import { setSettings, useView, type ViewState } from './view';
import { defineViewPart } from './viewPart';

/** `tried` says that the settings are a paper's, and hold only in Papers. `b` is the paper's, beside another method's. */
const papers = defineViewPart(
  'papers',
  v.object({ tried: v.optional(v.boolean()), b: v.nullish(v.pipe(v.number(), v.gtValue(0))) }),
  {},
);

/** Papers always has the paper's method, so where the settings have another, its b is another quantity. */
const hasOwnB = ({ view, settings }: ViewState) => view === 'papers' && settings.estimator !== 'paper';

/** The b that the user has set for what is on the screen. */
export const chosenB = (view: ViewState): number | null =>
  hasOwnB(view) ? (papers.get().b ?? null) : view.settings.b;

export const setB = (b: number | null): void =>
  hasOwnB(useView.getState()) ? papers.set({ b }) : setSettings({ b });

/** The user's own settings, while Papers has put a paper's in their place. After a reload they come from storage. */
let own: { data: string; settings: Settings } | undefined;

/** Puts a paper's settings in place until Papers is left. */
export function tryProtocol(preset: string, dataset: Dataset): void {
  const { data, settings } = useView.getState();
  if (settings.preset === 'advice') own = { data: data.id, settings };
  papers.set({ tried: true });
  showSettings(presetSettings(preset, dataset), false);
}

/** Goes back to the user's own settings, or to the defaults if they have none but a paper's. */
export function leaveProtocol(dataset: Dataset): void {
  const { id } = useView.getState().data;
  const kept = own?.data === id ? own.settings : savedChoices(id)?.settings;
  own = undefined;
  papers.set({ tried: undefined });
  if (kept?.preset === 'advice') showSettings(kept, true);
  else setSettings(presetSettings('advice', dataset));
}

useView.subscribe((now, before) => {
  const { dataset } = useSession.getState();
  // A link or a step in history brings settings of its own.
  const left = before.view === 'papers' && now.view !== 'papers' && now.settings === before.settings;
  if (left && dataset && papers.get().tried) leaveProtocol(dataset);
});
