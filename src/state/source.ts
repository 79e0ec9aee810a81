import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { messageOf } from '../core/refusal';
import { job } from '../engine/runtime/task';
import { settingsFor } from '../engine/settings';
import { engine } from '../workers/engine';
import { notify, useSession } from './session';
import { demoReference, useView, type DataReference } from './view';

export const referenceTo = ({ synthetic, fingerprint, name }: Dataset): DataReference =>
  synthetic ? demoReference : { id: fingerprint, name };

/** Makes a dataset the open one. If the view was waiting for it, the view stays as it is. */
export function showDataset(dataset: Dataset, imports: Import[] = []): void {
  const { data, settings } = useView.getState();
  const reference = referenceTo(dataset);
  const expected = reference.id === data.id;
  if (!expected && useSession.getState().missing) {
    notify('info', `This is not the “${data.name}” that the link was made with, so its numbers will differ.`);
  }
  useSession.setState({ dataset, imports, missing: false, resolved: {} });
  if (!expected)
    useView.setState({ data: reference, settings: settingsFor(dataset, settings), user: undefined });
}

/** Opens the dataset that the view names, if it is not the open one. */
async function findDataset(): Promise<void> {
  const { id } = useView.getState().data;
  const { dataset: open } = useSession.getState();
  if (open && referenceTo(open).id === id) return;
  useSession.setState({ dataset: undefined, imports: [], missing: false, resolved: {} });
  const found = id === demoReference.id ? await engine.get(job('demo', 'Inventing the demo', {})) : undefined;
  if (useView.getState().data.id !== id) return;
  if (found) showDataset(found);
  else useSession.setState({ missing: true });
}

/** Keeps the open dataset the one that the view names. */
export function syncDataset(): void {
  const find = () => void findDataset().catch((error) => notify('error', messageOf(error)));
  find();
  useView.subscribe((now, before) => now.data.id !== before.data.id && find());
  useSession.subscribe((now, before) => now.attempt !== before.attempt && find());
}
