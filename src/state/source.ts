import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { messageOf } from '../core/refusal';

import { correctSettings, defaultSettings, settingsFor } from '../engine/settings';
import { demo } from '../engine/tasks/demo';
import { engine } from '../workers/engine';
import { lastChoices, load, save, type Choices } from './library';
import { notify, useSession } from './session';
import { demoReference, useView, type DataReference } from './view';

export const referenceTo = ({ synthetic, fingerprint, name }: Dataset): DataReference =>
  synthetic ? demoReference : { id: fingerprint, name };

/** Makes a dataset the open one. If the view was waiting for it, the view stays as it is. */
export function showDataset(dataset: Dataset, imports: Import[] = []): void {
  const { data, settings, sections } = useView.getState();
  const reference = referenceTo(dataset);
  const expected = reference.id === data.id;
  if (!expected && useSession.getState().missing) {
    notify('info', `This is not the “${data.name}” that the link was made with, so its numbers will differ.`);
  }
  const identified = imports.map((entry) => ({ ...entry, id: entry.id ?? entry.name }));
  useSession.setState({ dataset, imports: identified, missing: false, resolved: {} });
  if (!expected)
    useView.setState({
      data: reference,
      settings: settingsFor(dataset, settings),
      user: undefined,
      sections: { ...sections, imports: undefined },
    });
}

/** Opens the dataset that the view names, if it is not the open one. */
async function findDataset(): Promise<void> {
  const { id } = useView.getState().data;
  const { dataset: open } = useSession.getState();
  if (open && referenceTo(open).id === id) return;
  useSession.setState({ dataset: undefined, imports: [], missing: false, resolved: {} });
  const [found, imports] = await Promise.all([
    id === demoReference.id ? engine.get(demo) : load('datasets', id),
    load('imports', id),
  ]);
  if (useView.getState().data.id !== id || useSession.getState().dataset) return;
  if (found) showDataset(found, imports);
  else useSession.setState({ missing: true });
}

export const restore = ({ data, settings, user, cases }: Choices): void =>
  useView.setState(({ sections }) => ({
    data,
    settings: correctSettings(defaultSettings, settings).settings,
    user,
    sections: cases ? { ...sections, cases } : sections,
  }));

/** Opens a dataset of the library, or the demo, with the settings and the user that it was left with. */
export async function reopen(data: DataReference): Promise<void> {
  const choices = await load('choices', data.id);
  const dataset = choices ? undefined : await load('datasets', data.id);
  if (dataset) showDataset(dataset, await load('imports', data.id));
  else restore(choices ?? { data, settings: defaultSettings, user: undefined });
}

/** Stores the open dataset's settings, user and pinned cases whenever they come to rest. */
function rememberChoices(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useView.subscribe(({ data, settings, user, sections: { cases } }, before) => {
    const same = data === before.data && settings === before.settings && user === before.user;
    if (same && cases === before.sections.cases) return;
    if (data.id === before.data.id) clearTimeout(timer);
    const usedAt = Date.now();
    timer = setTimeout(async () => {
      const kept = data.id === demoReference.id || (await load('entries', data.id));
      // A link without pins must not wipe out the stored ones.
      const pinned = cases ?? (await load('choices', data.id))?.cases;
      if (kept) await save(data.id, { choices: { data, settings, user, cases: pinned, usedAt } });
    }, 300);
  });
}

/** The page was opened without a link. This is read before the address bar gets its first one. */
export const startedBare = !location.hash;

/** Keeps the open dataset the one that the view names. Without a link, that is the one last used. */
export const syncDataset = (): void => void followView();

async function followView(): Promise<void> {
  // Storage takes a while to answer, and a first visit should not wait for it. A failure shows when the demo is needed.
  if (startedBare) engine.get(demo).catch(() => {});
  const last = startedBare ? await lastChoices() : undefined;
  if (last && last.data.id !== demoReference.id && !useSession.getState().dataset) restore(last);
  const find = () => void findDataset().catch((error) => notify('error', messageOf(error)));
  find();
  useView.subscribe((now, before) => now.data.id !== before.data.id && find());
  useSession.subscribe((now, before) => now.attempt !== before.attempt && find());
  rememberChoices();
}
