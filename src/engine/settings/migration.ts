import { papersMethod } from '../protocols/protocol';
import { defaultSettings, methodSettings, overlay } from './settings';
import type { Settings } from './settingsSchema';

/** The version of settings, wherever they are stored: in a link, a project, the browser or a settings file. */
export const settingsFormat = 3;

export const readsFormat = (format: unknown): boolean => [1, 2, settingsFormat].includes(format as number);

/** What a link or the storage of format 1 means by a setting that it leaves out. */
export const format1Settings: Settings = overlay(defaultSettings, {
  ...papersMethod,
  pop: { counts: 'likes' },
  bpr: { factors: 64, rate: 0.04, regularisation: 0.02, epochs: 100 },
  ease: { regularisation: 300, maxItems: 4000 },
  ials: { factors: 32, regularisation: 30, confidence: 3, iterations: 10 },
  itemknn: { neighbours: 200, shrink: 10 },
  cpr: { factors: 10, rate: 0.02, regularisation: 0.04, epochs: 10, pairsPerUser: 2000 },
});

export const methodChanged =
  'This work was made with an earlier method. Risk is now measured against the popular list, so b is back at its default, and the lists may differ.';

/** Stored settings, or a pin's few, before they are checked. */
type Stored = Record<string, unknown>;

/**
 * Stored settings in today's format. Formats 1 and 2 had other estimators than `learned` now is, with a b of another
 * meaning, and wrote their default lists out as if they were chosen. Repeats counted only if asked for. `split` is the study's, for a pin.
 */
export function migrateSettings(
  format: number,
  stored: Stored,
  split = stored.split,
): { migrated: Stored; changed: boolean } {
  if (format >= settingsFormat) return { migrated: stored, changed: false };
  const migrated = { repeats: false, ...stored, ...(stored.preset === 'none' && { preset: 'advice' }) };
  const ofPaper = format === 1 || (stored.preset ?? 'none') !== 'none';
  const { estimator = ofPaper ? 'paper' : 'light' } = stored;
  if (estimator !== 'light' && estimator !== 'learned') return { migrated, changed: false };

  const usual = ofPaper ? ['bpr', 'pop'] : split === 'time' ? ['recent', 'trending'] : ['ease', 'pop'];
  const [model, baseline] = [stored.model, stored.baseline].map((id, k) =>
    id === usual[k] ? null : (id ?? null),
  );
  return { migrated: { ...migrated, ...methodSettings('learned'), model, baseline }, changed: true };
}

/** As `migrateSettings`, for a pin, whose b then follows the plan. */
export function migratePin(
  format: number,
  pin: Stored,
  split: unknown,
): { migrated: Stored; changed: boolean } {
  const { migrated, changed } = migrateSettings(format, pin, split);
  return {
    changed,
    migrated: changed ? { ...pin, estimator: 'learned', b: null, model: migrated.model ?? 'blend' } : pin,
  };
}
