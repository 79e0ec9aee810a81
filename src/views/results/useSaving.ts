import { use, useState } from 'react';
import { messageOf } from '../../core/refusal';
import { Cancelled } from '../../engine/runtime/engine';
import { notify } from '../../state/session';
import { download } from '../shared/download';
import { Stale } from '../shared/stale';

/** For a file that takes work to make. No other is begun meanwhile, nor while the screen is out of date. */
export function useSaving() {
  const stale = use(Stale);
  const [busy, setBusy] = useState(false);
  async function save(name: string, make: () => Promise<BlobPart>, type?: string) {
    setBusy(true);
    try {
      download(name, await make(), type);
    } catch (error) {
      if (!(error instanceof Cancelled)) notify('error', messageOf(error));
    }
    setBusy(false);
  }
  return { disabled: busy || stale, save };
}
