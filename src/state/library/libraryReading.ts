import { proxy } from 'comlink';
import type { Progress } from '../../core/progress';
import { messageOf } from '../../core/refusal';
import { withReader, type RemoteReader } from '../../workers/reader';
import { notify, useSession } from '../session';

export interface ReadingJob {
  reader: RemoteReader;
  /** Can be handed to the reader. */
  progress: Progress;
  signal: AbortSignal;
}

/** Runs one piece of reading with progress and cancel, in place of any before it. A failure becomes a notice. */
export async function reading(label: string, work: (reading: ReadingJob) => Promise<void>): Promise<void> {
  useSession.getState().reading?.cancel();
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => controller.abort();
  const isCurrent = () => useSession.getState().reading?.cancel === cancel;
  const show = (share: number) => useSession.setState({ reading: { label, share, cancel } });
  show(0);
  try {
    const progress = proxy((share: number) => isCurrent() && show(share));
    await withReader(signal, (reader) => work({ reader, progress, signal }));
  } catch (error) {
    if (!signal.aborted) notify('error', messageOf(error));
  } finally {
    if (isCurrent()) useSession.setState({ reading: undefined });
  }
}
