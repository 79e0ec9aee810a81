import { shallow } from 'zustand/shallow';
import type { Dataset } from '../../core/data/dataset';
import { messageOf } from '../../core/refusal';
import { demo } from '../../engine/data/demo';
import { presetSettings, type Settings } from '../../engine/settings/settings';
import { engine, resultCache } from '../../workers/engine';
import { rowsOfChange, rowsOfChoices, savedChoices } from '../choices';
import { onRows, write } from '../formats/database';
import type { StoredRow } from '../formats/databaseFormat';
import { earlierFingerprint } from '../formats/earlierFingerprint';
import { linkedImports } from '../needs';
import { notify, offerUndo, useSession } from '../session';
import { viewOn } from '../transition';
import {
  demoReference,
  demoWithId,
  initialView,
  referenceTo,
  setSettings,
  setView,
  useView,
  type ViewState,
} from '../view';
import { adoptAnswers } from '../work/answers';
import { edit, lastUsed, loadWork, markUsed, recordsOf, useWork } from '../work/work';
import { importsOf } from './imports';
import { storeMissingSplits } from './importSplits';
import {
  entryOf,
  forget,
  loadDataset,
  loadLibrary,
  namesakeOf,
  presentId,
  rowsOfCorrection,
  store,
  successorOf,
  type LibraryEntry,
} from './library';

/* The one owner of the open dataset: nothing else changes the view's `data`, or the session's dataset and imports. */

/** The view whose choices were last stored or arrived. What differs from it is the user's doing. */
let settled = initialView;

/** Counts the requests to open something, so that one that took long gives way to a later one. */
let requests = 0;

function enter(view: ViewState, dataset: Dataset | undefined, session: { visiting?: boolean } = {}): void {
  storeChoices();
  settled = view;
  const { dataset: before, awaited } = useSession.getState();
  useSession.setState({
    ...session,
    dataset,
    missing: false,
    awaited: dataset && awaited?.data.id === view.data.id ? undefined : awaited,
    ...(dataset !== before && { imports: dataset ? importsOf(dataset) : [] }),
    ...(dataset?.fingerprint !== before?.fingerprint && { resolved: {} }),
  });
  useView.setState(view, true);
  checkImports();
  if (dataset && dataset !== before) void adoptAnswers(view.data.id, earlierFingerprint(dataset));
  if (dataset) void storeMissingSplits(dataset).catch((error) => notify('error', messageOf(error)));
}

/** Stores the settings and the user that were changed here. Someone else's view is only looked at, with b and users. */
function storeChoices(): void {
  const [before, now] = [settled, useView.getState()];
  const { dataset, visiting } = useSession.getState();
  settled = now;
  const { id } = now.data;
  // Another tab may just have deleted or corrected the dataset.
  if (!dataset || now.embed || !(dataset.synthetic || entryOf(id))) return;
  const looked = { settings: { ...now.settings, b: before.settings.b }, user: before.user };
  const changes = rowsOfChange(id, before, visiting ? looked : now);
  edit(changes.length && !visiting && !savedChoices(id) ? rowsOfChoices(id, now) : changes, { quiet: true });
}

/** Says if an import is not the one that the link was made with. */
function checkImports(): void {
  const view = useView.getState();
  const linked = new Map(Object.entries(linkedImports(view)));
  const arrived = useSession.getState().imports.filter(({ id }) => linked.has(id));
  if (!arrived.length) return;
  for (const { id, name, fingerprint } of arrived) {
    if (linked.get(id) !== fingerprint)
      notify(
        'info',
        `This is not the model “${name}” that the link was made with, so its numbers will differ.`,
      );
    linked.delete(id);
  }
  setView({ sections: { ...view.sections, imports: Object.fromEntries(linked) } });
}

/** A stored or built-in dataset, with its work loaded. */
async function find(id: string): Promise<Dataset | undefined> {
  const loading = demoWithId(id) ? engine.get(demo(id)) : loadDataset(id);
  return (await Promise.all([loading, loadWork(id), loadLibrary()]))[0];
}

/** Runs `load`, and then what it gives, unless something else was opened in between. */
async function request(load: () => Promise<() => unknown>): Promise<void> {
  const own = ++requests;
  try {
    const finish = await load();
    if (own === requests) await finish();
  } catch (error) {
    if (own === requests) notify('error', messageOf(error));
  }
}

/** Opens the dataset that the view names, or what a correction has made of it. */
const openNamed = () =>
  request(async () => {
    const { id, name } = useView.getState().data;
    const dataset = (await find(id)) ?? (namesakeOf(id) && (await find(namesakeOf(id)!.id)));
    if (dataset) return () => enter({ ...useView.getState(), data: referenceTo(dataset) }, dataset);
    const successor = successorOf(id);
    return async () => {
      const view = useView.getState();
      const { visiting, dataset: shown } = useSession.getState();
      // A link still waits for the dataset as it was. A tab that showed it just follows the correction.
      const waits = !successor || (visiting && !shown);
      enter(view, undefined);
      useSession.setState({ missing: !successor, awaited: waits ? view : undefined });
      if (!successor) return;
      await openStored(successor.id);
      notify('info', `“${name}” has been corrected since, and is shown as it now is.`);
    };
  });

/** Opens a dataset of the library, or the demo, with the settings and the user that it was left with. */
const openStored = (id: string) =>
  request(async () => {
    const dataset = await find(id);
    return () => {
      if (!dataset) return openNamed();
      const view = useView.getState();
      const saved = savedChoices(id) ?? { settings: presetSettings('advice', dataset), user: undefined };
      const next = viewOn(dataset, view, { saved });
      // The demo's view may be on the page already, waiting for its data.
      return enter(view.data.id === id && savedChoices(id) ? { ...next, ...saved } : next, dataset, {
        visiting: false,
      });
    };
  });

/** As `openStored`, at the user's wish. */
export async function reopen(id: string): Promise<void> {
  useSession.setState({ awaited: undefined });
  await openStored(id);
  await write(markUsed(id), { quiet: true });
}

/** Shows the view of a link. It is `own` if this browser wrote it, as after a reload or Back. */
export async function openLink(view: ViewState, own: boolean): Promise<void> {
  const { dataset } = useSession.getState();
  const before = useView.getState();
  const same = dataset !== undefined && before.data.id === view.data.id;
  requests++;
  useSession.setState({ awaited: undefined });
  enter(view, same ? dataset : undefined, { visiting: !own });
  if (!same) return openNamed();
  if (own) edit(rowsOfChange(view.data.id, before, view), { quiet: true });
}

/** Shows settings without storing them: a paper's that are only tried, or the user's own that are returned to. */
export function showSettings(settings: Settings, own: boolean): void {
  enter({ ...useView.getState(), settings }, useSession.getState().dataset, { visiting: !own });
}

/** Opens the dataset that was last worked on. */
export const openLast = (): Promise<void> =>
  request(async () => {
    const [id = ''] = await Promise.all([lastUsed(), loadLibrary()]);
    return () => openStored((entryOf(presentId(id)) ?? demoWithId(id) ?? demoReference).id);
  });

export interface Arrival {
  dataset: Dataset;
  /** None for the demo. */
  entry?: LibraryEntry;
  /** The dataset that this one is a correction of, and replaces. */
  corrected?: Dataset;
  /** A project's view and work. */
  project?: { view: ViewState; work: StoredRow[] };
}

/** Opens a dataset that came from files, and stores it. The page shows it before storage has finished. */
export async function openArrival(
  { dataset, entry, corrected, project }: Arrival,
  signal?: AbortSignal,
): Promise<{ stored: Promise<void> }> {
  const { id } = referenceTo(dataset);
  storeChoices();
  await loadWork(id);
  const carried = corrected ? await rowsOfCorrection(corrected, dataset) : [];
  signal?.throwIfAborted();
  requests++;

  const { awaited, visiting } = useSession.getState();
  const [shown, saved] = [useView.getState(), savedChoices(id)];
  const before =
    corrected && corrected.fingerprint !== shown.data.id
      ? { ...shown, ...savedChoices(corrected.fingerprint) }
      : shown;
  const view = project?.view ?? viewOn(dataset, before, { awaited, corrected, saved });
  const linked = Boolean(project) || awaited?.data.id === id || (before.data.id === id && visiting);
  const own = !saved || Boolean(corrected && !linked);
  const work = [...carried, ...(project?.work ?? []), ...(own ? rowsOfChoices(id, view) : [])];

  const stored = entry ? store(dataset, entry, work) : write([...work, ...markUsed(id)]);
  enter(view, dataset, { visiting: linked && !own });
  const { liked } = before.settings;
  if (corrected && !linked && liked !== null && liked !== view.settings.liked) {
    const keep = { label: `Keep ${liked}`, run: () => setSettings({ liked }) };
    const { min, max } = dataset.scale;
    notify(
      'info',
      `The scale has changed, so “Liked” is back at its default.`,
      liked >= min && liked <= max ? keep : undefined,
    );
  }
  return { stored };
}

/** Deletes a dataset with all work on it, and offers to undo that. */
export async function deleteEntry({ id, name }: LibraryEntry): Promise<void> {
  const wasOpen = useView.getState().data.id === id;
  if (wasOpen) await reopen(demoReference.id);
  const restore = await forget(id);
  void resultCache?.clear();
  offerUndo(`Deleted “${name}”, with its models, pins and answers.`, async () => {
    await restore();
    if (wasOpen) await reopen(id);
  });
}

/** A setting is stored once it has come to rest, or at once if the page is left. */
const rest = 200;

/** Keeps the open dataset in step with storage, and stores the choices that are made on it. */
export function syncDataset(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useView.subscribe((now, before) => {
    if (now === settled || (now.settings === before.settings && now.user === before.user)) return;
    // The clearest example depends on the settings, and whoever changes one wants to see what it does to this user.
    const { user } = useSession.getState().resolved;
    if (user && !now.user && !before.user) setView({ user });
    clearTimeout(timer);
    timer = setTimeout(storeChoices, rest);
  });
  addEventListener('pagehide', storeChoices);

  let records: unknown;
  useWork.subscribe(() => {
    const { dataset, imports: before } = useSession.getState();
    const now = dataset && recordsOf(referenceTo(dataset).id, 'import');
    if (!dataset || now === records) return;
    records = now;
    const imports = importsOf(dataset);
    if (shallow(imports, before)) return;
    useSession.setState({ imports });
    checkImports();
  });

  onRows((rows, source) => {
    const view = useView.getState();
    const { dataset, visiting, missing } = useSession.getState();
    const touched = rows.some(({ store: name, key }) => name === 'entries' && key === view.data.id);
    const idle = dataset?.synthetic && !visiting && !savedChoices(view.data.id);
    if (source === 'late') void (idle ? openLast() : openNamed());
    else if (touched && (source === 'elsewhere' || missing)) void openNamed();
  });
  useSession.subscribe((now, before) => now.attempt !== before.attempt && !now.dataset && void openNamed());
}
