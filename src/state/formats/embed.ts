import { linkedImports } from '../needs';
import { initialView, type ViewState } from '../view';

/** Besides the part that is named for its view, these can change what a figure of that view draws. */
const drawnFrom = ({ view, user, sections }: ViewState): string[] => [
  'zoom',
  'folds',
  // Explore's part is a change to one user's history, which may be left from another user.
  ...(view !== 'explore' || Object(sections.explore).user === user ? [view] : []),
  ...(view === 'population' ? ['segment'] : []),
  ...(view !== 'learn' ? ['files'] : Object(sections.learn).page === 'sandbox' ? ['sandbox'] : []),
];

/** A view without all that its embedded figure does not show. An embed is published, so what is not named here stays out. */
export function embedded(state: ViewState): ViewState {
  const { view, embed, theme, settings, user } = state;
  const sections = Object.fromEntries(drawnFrom(state).map((name) => [name, state.sections[name]]));
  if (view === 'learn') return { ...initialView, view, embed, theme, sections };
  const named = JSON.stringify([settings, sections]);
  const imports = Object.entries(linkedImports(state)).filter(([id]) =>
    named.includes(JSON.stringify(`import:${id}`)),
  );
  return {
    ...state,
    user: view === 'explore' || embed === 'dominance-map' ? user : undefined,
    sections: { ...sections, imports: imports.length ? Object.fromEntries(imports) : undefined },
  };
}
