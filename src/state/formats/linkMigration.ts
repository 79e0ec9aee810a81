import { migratePin, settingsFormat } from '../../engine/settings/migration';
import type { ViewState } from '../view';

/** The figures of format 1's Results that are in Papers. */
const papersFigures = /^(reranking-.*|switching|.*-by-training|cold-start|against-n)$/;

/** In format 1, Results also held the papers' tables, and listed as `running` the experiments that were open. */
function inPapers(state: ViewState): ViewState {
  const { view, settings, embed, sections } = state;
  const { running } = Object(sections.results) as { running?: unknown };
  const open = Array.isArray(running) ? running : [];
  const moved = embed ? papersFigures.test(embed) : settings.preset !== 'advice' || open.length > 0;
  return {
    ...state,
    view: view === 'results' && moved ? 'papers' : view,
    sections: open.length ? { ...sections, folds: { open } } : sections,
  };
}

/** In format 1, the sandbox's market had no view of its own, and was drawn with the items'. */
function withMarketView(state: ViewState): ViewState {
  const sandbox = Object(state.sections.sandbox) as { scene?: object; layers?: unknown; market?: object };
  if (!sandbox.market || !Array.isArray(sandbox.layers)) return state;
  const view = { ...sandbox.scene, layers: sandbox.layers.filter((layer) => layer !== 'mix') };
  return {
    ...state,
    sections: { ...state.sections, sandbox: { ...sandbox, market: { view, ...sandbox.market } } },
  };
}

/** A view of an earlier format, whose settings are migrated already, and whether any of its pins had a method that is gone. */
export function migrateView(format: number, stored: ViewState): { state: ViewState; changed: boolean } {
  const state = format === 1 ? withMarketView(inPapers(stored)) : stored;
  if (format === settingsFormat) return { state, changed: false };
  const sections = { ...state.sections };
  const [{ pins }, { open }] = [sections.cases, sections.folds].map(
    (part) => Object(part) as Record<string, unknown>,
  );
  const migrated = Array.isArray(pins)
    ? pins.map((pin) => migratePin(format, Object(pin), state.settings.split))
    : [];
  if (migrated.length)
    sections.cases = { ...(sections.cases as object), pins: migrated.map((pin) => pin.migrated) };
  // The check of the verdict's chance has become part of that of the risk.
  if (Array.isArray(open))
    sections.folds = { open: open.map((id) => (id === 'chance' ? 'calibration' : id)) };
  return { state: { ...state, sections }, changed: migrated.some((pin) => pin.changed) };
}
