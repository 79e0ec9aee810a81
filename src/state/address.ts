import * as v from 'valibot';
import { likedThreshold } from '../engine/study';
import { fromLink, toLink } from './link';
import { notify, useSession } from './session';
import { setView, useView, type ViewState } from './view';
import { referenceTo } from './source';

/** The fingerprints, by name, of the imports that a link was made with and that have not been checked yet. */
const awaitedImports = ({ sections }: ViewState): Record<string, string> =>
  v.parse(v.fallback(v.record(v.string(), v.string()), {}), sections.imports);

/** Says if an import is not the one of its name that the link was made with. */
function checkImports(): void {
  const state = useView.getState();
  const awaited = new Map(Object.entries(awaitedImports(state)));
  const { dataset, imports } = useSession.getState();
  const arrived = imports.filter(({ name }) => awaited.has(name));
  if (!arrived.length || !dataset || referenceTo(dataset).id !== state.data.id) return;
  for (const { name, fingerprint } of arrived) {
    if (awaited.get(name) !== fingerprint)
      notify(
        'info',
        `This is not the model “${name}” that the link was made with, so its numbers will differ.`,
      );
    awaited.delete(name);
  }
  setView({ sections: { ...state.sections, imports: Object.fromEntries(awaited) } });
}

/** The view with its user, b and liked threshold filled in, and with the fingerprints of its imports. */
export function resolvedView(): ViewState {
  const state = useView.getState();
  const { dataset, imports, resolved } = useSession.getState();
  const { settings } = state;
  const fingerprints = [
    ...Object.entries(awaitedImports(state)),
    ...imports.map(({ name, fingerprint }) => [name, fingerprint]),
  ];
  return {
    ...state,
    user: state.user ?? resolved.user,
    // An open `longOnly` stays open: Try it and each pin's estimator have defaults of their own for it.
    settings: {
      ...settings,
      b: settings.b ?? resolved.b ?? null,
      liked: dataset ? likedThreshold({ dataset, imports, settings }) : settings.liked,
    },
    sections: {
      ...state.sections,
      imports: fingerprints.length ? Object.fromEntries(fingerprints) : undefined,
    },
  };
}

/** Shows the view that a link describes. */
function followLink(hash: string): void {
  const { state, remarks } = fromLink(hash);
  useView.setState(state, true);
  for (const remark of remarks) notify('info', remark);
  checkImports();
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
  useSession.subscribe((now, before) => now.imports !== before.imports && checkImports());
  // The clearest example depends on the settings, and whoever changes one wants to see what it does to this user.
  useView.subscribe((now, before) => {
    const { user } = useSession.getState().resolved;
    const changed = now.settings !== before.settings && now.data === before.data;
    if (changed && user && !now.user && !before.user) setView({ user });
  });
  useSession.subscribe(
    (now, before) =>
      (['held', 'resolved', 'imports'] as const).some((key) => now[key] !== before[key]) && schedule(),
  );
  const hold = (held: boolean) => () => useSession.getState().held !== held && useSession.setState({ held });
  for (const event of ['pointerdown', 'keydown']) addEventListener(event, hold(true), true);
  // A native menu or file dialog can swallow the release, but the change or the loss of focus still arrives.
  for (const event of ['pointerup', 'pointercancel', 'keyup']) addEventListener(event, hold(false), true);
  addEventListener('blur', hold(false));
  addEventListener('change', ({ target }) => target instanceof HTMLSelectElement && hold(false)(), true);
}
