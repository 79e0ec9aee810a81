import { create } from 'zustand';
import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import type { Activity } from '../engine/runtime/engine';
import type { InputFile } from '../io/read/files/inputFile';
import { engine } from '../workers/engine';
import type { ViewState } from './view';

export interface Notice {
  id: number;
  kind: 'error' | 'info';
  text: string;
  /** A button that does something and dismisses the message, or one that asks for files. */
  action?: { label: string } & ({ run: () => unknown } | { pick: (files: InputFile[]) => unknown });
  /** It is about more than what was last opened, so opening something else leaves it. */
  lasting?: boolean;
}

/** What lives only as long as the page does. */
export interface Session {
  dataset: Dataset | undefined;
  imports: Import[];
  /** The view names a dataset that is not on this machine. */
  missing: boolean;
  /** The view of a link whose dataset has not been given yet, even if another was opened in its place. */
  awaited: ViewState | undefined;
  /** The settings came with a link or a project, and are not those saved for the dataset. */
  visiting: boolean;
  notices: Notice[];
  activities: Activity[];
  /** Work outside the engine, such as reading files. */
  reading: (Activity & { cancel: () => void }) | undefined;
  /** A button or key is down, so a drag may be under way. */
  held: boolean;
  /** What the page shows where the view leaves it open. A link fixes the user, and a caption names both. */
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
  awaited: undefined,
  visiting: false,
  notices: [],
  activities: [],
  reading: undefined,
  held: false,
  resolved: {},
  attempt: 0,
  suspended: false,
}));

engine.onActivity = (activities) => useSession.setState({ activities });

const keepNotices = (keep: (notice: Notice) => unknown) =>
  useSession.setState(({ notices }) => ({ notices: notices.filter(keep) }));

/** Takes a message away, by its id or its text. */
export const dismiss = (which: number | string): void =>
  keepNotices(({ id, text }) => id !== which && text !== which);

export const dismissPassing = (): void => keepNotices(({ lasting }) => lasting);

const mostNotices = 4;
let lastId = 0;

/** When there are too many, the oldest that offers nothing gives way. */
function show(notice: Omit<Notice, 'id'>): void {
  const { notices } = useSession.getState();
  const spare =
    notices.length < mostNotices ? undefined : (notices.find(({ action }) => !action) ?? notices[0]);
  useSession.setState({ notices: [...notices.filter((one) => one !== spare), { ...notice, id: ++lastId }] });
}

/** Shows a message until it is dismissed. */
export function notify(
  kind: Notice['kind'],
  text: string,
  action?: Notice['action'],
  lasting?: boolean,
): void {
  dismiss(text);
  show({ kind, text, action, lasting });
}

/** Says what an act destroyed, with a way to bring it back. */
export const offerUndo = (text: string, run: () => unknown): void =>
  show({ kind: 'info', text, action: { label: 'Undo', run }, lasting: true });

export function cancelWork(): void {
  useSession.getState().reading?.cancel();
  engine.cancel();
  useSession.setState({ suspended: engine.isSuspended });
}

export function retry(): void {
  engine.resume();
  useSession.setState(({ attempt }) => ({ attempt: attempt + 1, suspended: false }));
}
