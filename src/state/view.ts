import { create } from 'zustand';
import type { Dataset } from '../core/data/dataset';
import { defaultSettings, type Settings } from '../engine/settings/settings';
import { firstDemo } from '../engine/data/demo';

export const viewNames = [
  'explore',
  'population',
  'items',
  'results',
  'papers',
  'cases',
  'try',
  'learn',
  'data',
] as const;
export type ViewName = (typeof viewNames)[number];

export const themes = ['auto', 'light', 'dark'] as const;

/** A dataset as a link names it: never its contents. */
export interface DataReference {
  /** Its fingerprint, or the id of a demo. */
  id: string;
  name: string;
}

export const demoReference: DataReference = { id: firstDemo, name: 'Demo films' };

export const demoReferences = [demoReference, { id: 'demo-shop', name: 'Demo shop' }];

/** The built-in dataset of this id, if there is one. */
export const demoWithId = (id: string): DataReference | undefined =>
  demoReferences.find((demo) => demo.id === id);

export const referenceTo = ({ synthetic, fingerprint, name }: Dataset): DataReference =>
  synthetic
    ? (demoReferences.find((demo) => demo.name === name) ?? demoReference)
    : { id: fingerprint, name };

/** All that decides what is on the screen, but for saved work, as one plain value. A link holds this. */
export interface ViewState {
  view: ViewName;
  data: DataReference;
  settings: Settings;
  /** The file's id. Until one is chosen, a clear example is shown. */
  user: string | undefined;
  theme: (typeof themes)[number];
  /** The one figure to show, on a course page. */
  embed: string | undefined;
  /** What single views keep, by the names given to `defineViewPart`, as unchecked JSON. */
  sections: Record<string, unknown>;
}

export const initialView: ViewState = {
  view: 'explore',
  data: demoReference,
  settings: defaultSettings,
  user: undefined,
  theme: 'auto',
  embed: undefined,
  sections: {},
};

export const useView = create<ViewState>(() => initialView);

/** The dataset is changed in `open.ts` alone. */
export const setView = (change: Partial<Omit<ViewState, 'data'>>): void => useView.setState(change);

/** Takes values that are known to be allowed; typed ones go through `correctSettings` first. */
export const setSettings = (change: Partial<Settings>): void =>
  useView.setState(({ settings }) => ({ settings: { ...settings, ...change } }));
