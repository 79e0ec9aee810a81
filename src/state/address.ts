import { entryOf, useLibrary } from './library/library';
import { fromLink, toLink } from './formats/link';
import { filesForLink, linkedImports } from './needs';
import { openLast, openLink } from './library/open';
import { caseStudyForLink, isVisitingPins, showOwnPins } from './work/pins';
import { notify, useSession } from './session';
import { useView, type ViewState } from './view';
import { useWork } from './work/work';

/** The view with its user filled in, with its pins, and with what it needs of files and imports. Automatic settings stay automatic. */
export function resolvedView(): ViewState {
  const state = useView.getState();
  const { imports, resolved } = useSession.getState();
  const { sections } = state;
  const fingerprints = [
    ...Object.entries(linkedImports(state)),
    ...imports.map(({ id, fingerprint }) => [id, fingerprint]),
  ];
  const entry = entryOf(state.data.id);
  return {
    ...state,
    user: state.user ?? resolved.user,
    sections: {
      ...sections,
      cases: caseStudyForLink(),
      imports: fingerprints.length ? Object.fromEntries(fingerprints) : undefined,
      files: entry ? filesForLink(entry) : sections.files,
    },
  };
}

/**
 * What a step in history remembers beside its address: whose settings and pins that spells out. A pasted link or a
 * bookmark has none, and so is someone else's view, even if it once was this user's.
 */
interface Step {
  ownView: boolean;
  ownPins: boolean;
}

/** Shows the view that the address describes. The user's own pins are shown as they now are, not as it has them. */
function followAddress(): Promise<void> {
  if (!location.hash) return openLast();
  const { ownView = false, ownPins = false } = (history.state ?? {}) as Partial<Step>;
  const { state, remarks } = fromLink(location.hash);
  for (const remark of remarks) notify('info', remark);
  const { cases: _, ...others } = state.sections;
  return openLink(ownPins ? { ...state, sections: others } : state, ownView);
}

/** The page was opened without a link. This is read before the address bar gets its first one. */
export const startedBare = !location.hash;

/** Browsers refuse a page that writes its address too often, as it would for each letter of a note. */
const typingPause = 400;

/** Keeps the address bar in step with the view. All that changes while a button or key is held is one step in history. */
export function syncAddress(): void {
  let recorded = '';
  let arriving = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function write(): void {
    const { held, visiting } = useSession.getState();
    // Until the last dataset is known, there is no view to write.
    if (held || (arriving && !location.hash)) return;
    const view = useView.getState();
    const [chosen, link] = [view, resolvedView()].map(toLink);
    const step: Step = { ownView: !visiting, ownPins: !isVisitingPins() };
    // A frame shares its history with the page around it.
    const push = link !== location.hash && chosen !== recorded && !arriving && !view.embed && top === self;
    if (link !== location.hash || JSON.stringify(step) !== JSON.stringify(history.state))
      history[push ? 'pushState' : 'replaceState'](step, '', link);
    recorded = chosen;
  }
  function schedule(delay = 0): void {
    clearTimeout(timer);
    timer = setTimeout(write, delay);
  }
  async function read(): Promise<void> {
    arriving++;
    await followAddress();
    if (!isVisitingPins()) showOwnPins();
    arriving--;
    recorded = toLink(useView.getState());
    schedule();
  }

  void read();
  addEventListener('popstate', read);
  useView.subscribe(() => schedule());
  useLibrary.subscribe(() => schedule());
  useWork.subscribe(() => toLink(useView.getState()) === recorded && schedule(typingPause));
  useSession.subscribe((now, before) => {
    if (now.resolved !== before.resolved || now.imports !== before.imports) schedule();
    else if (before.held && !now.held) schedule(toLink(useView.getState()) === recorded ? typingPause : 0);
  });
  const hold = (held: boolean) => () => useSession.getState().held !== held && useSession.setState({ held });
  for (const event of ['pointerdown', 'keydown']) addEventListener(event, hold(true), true);
  // A native menu or file dialog can swallow the release, but the change or the loss of focus still arrives.
  for (const event of ['pointerup', 'pointercancel', 'keyup']) addEventListener(event, hold(false), true);
  addEventListener('blur', hold(false));
  addEventListener('change', ({ target }) => target instanceof HTMLSelectElement && hold(false)(), true);
}
