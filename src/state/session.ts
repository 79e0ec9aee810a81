import { create } from 'zustand';
import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import type { Activity } from '../engine/runtime/engine';
import { engine } from '../workers/engine';

export interface Notice {
  kind: 'error' | 'info';
  text: string;
  action?: { label: string; run: () => void };
}

/** What lives only as long as the page does. */
export interface Session {
  dataset: Dataset | undefined;
  imports: Import[];
  /** The view names a dataset that is not on this machine. */
  missing: boolean;
  notices: Notice[];
  activities: Activity[];
  /** Work outside the engine, such as reading files. */
  reading: (Activity & { cancel: () => void }) | undefined;
  /** A button or key is down, so a drag may be under way. */
  held: boolean;
  /** What the page chose where the view leaves it open, so that a link can fix it. */
  resolved: { b?: number; user?: string };
  /** Counts the requests to resume cancelled or failed work. */
  attempt: number;
  /** Work was cancelled, and stays so until it is resumed. */
  suspended: boolean;
}

export const useSession = create<Session>(() => ({
  dataset: undefined,
  imports: [],
  missing: false,
  notices: [],
  activities: [],
  reading: undefined,
  held: false,
  resolved: {},
  attempt: 0,
  suspended: false,
}));

engine.onActivity = (activities) => useSession.setState({ activities });

export const dismiss = (text: string): void =>
  useSession.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.text !== text) }));

/** Shows a message until it is dismissed. */
export function notify(kind: Notice['kind'], text: string, action?: Notice['action']): void {
  dismiss(text);
  useSession.setState(({ notices }) => ({ notices: [...notices.slice(-3), { kind, text, action }] }));
}

export function cancelWork(): void {
  useSession.getState().reading?.cancel();
  engine.cancel();
  useSession.setState({ suspended: engine.isSuspended });
}

export function retry(): void {
  engine.resume();
  useSession.setState(({ attempt }) => ({ attempt: attempt + 1, suspended: false }));
}
