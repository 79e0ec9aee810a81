import { fromLink, toLink } from './link';
import { notify, useSession } from './session';
import { useView, type ViewState } from './view';

/** The view with the user and b that are on the screen filled in. */
export function resolvedView(): ViewState {
  const state = useView.getState();
  const { b, user } = useSession.getState().resolved;
  return {
    ...state,
    user: state.user ?? user,
    settings: { ...state.settings, b: state.settings.b ?? b ?? null },
  };
}

/** Shows the view that a link describes. */
export function followLink(hash: string): void {
  const { state, remarks } = fromLink(hash);
  useView.setState(state, true);
  for (const remark of remarks) notify('info', remark);
}

/** Keeps the address bar and the view in step. All that changes while a button or key is held is one step in history. */
export function syncAddress(): void {
  let recorded = '';
  let timer: ReturnType<typeof setTimeout> | undefined;

  function write(): void {
    if (useSession.getState().held) return;
    const [chosen, link] = [useView.getState(), resolvedView()].map(toLink);
    if (link !== location.hash) history[chosen === recorded ? 'replaceState' : 'pushState'](null, '', link);
    recorded = chosen;
  }
  function schedule(): void {
    clearTimeout(timer);
    timer = setTimeout(write);
  }
  function read(): void {
    followLink(location.hash);
    recorded = toLink(useView.getState());
  }

  read();
  addEventListener('popstate', read);
  useView.subscribe(schedule);
  useSession.subscribe(
    (now, before) => (now.held !== before.held || now.resolved !== before.resolved) && schedule(),
  );
  const hold = (held: boolean) => () => useSession.getState().held !== held && useSession.setState({ held });
  for (const event of ['pointerdown', 'keydown']) addEventListener(event, hold(true), true);
  // A native menu or file dialog can swallow the release, but the change or the loss of focus still arrives.
  for (const event of ['pointerup', 'pointercancel', 'keyup']) addEventListener(event, hold(false), true);
  addEventListener('blur', hold(false));
  addEventListener('change', ({ target }) => target instanceof HTMLSelectElement && hold(false)(), true);
}
