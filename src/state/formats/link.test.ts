import { expect, test } from 'vitest';
import { initialView, viewNames } from '../view';
import { fromLink, toLink } from './link';

test.each([
  ['v=1', 'results'],
  ['v=1&preset=zhang', 'papers'],
  ['preset=kalloori', 'papers'],
  ['v=1&embed=switching', 'papers'],
  ['v=1&embed=reranking-popular', 'papers'],
  ['v=1&embed=calibration', 'results'],
  ['v=1&_results={"measure":"","running":["training"]}', 'papers'],
  ['v=2&preset=zhang', 'results'],
])('a link to Results with %s opens in %s', (query, view) => {
  expect(fromLink(`#/results?${query}`).state.view).toBe(view);
});

test('an experiment that was running in format 1 is open', () => {
  const { sections } = fromLink('#/results?v=1&_results={"measure":"P@5","running":["repeats"]}').state;
  expect(sections).toMatchObject({ folds: { open: ['repeats'] }, results: { measure: 'P@5' } });
});

test.each(viewNames)('an embed of %s holds no word of anything that its figure does not show', (view) => {
  const word = 'PRIVATE';
  const others = ['cases', 'why', 'homework', 'sandbox', 'segment', 'items', 'files', 'aPartToCome'].filter(
    (name) => ![view, view === 'population' && 'segment', view !== 'learn' && 'files'].includes(name),
  );
  const state = {
    ...initialView,
    view,
    data: { id: '0123456789abcdef', name: view === 'learn' ? word : 'films' },
    settings: { ...initialView.settings, model: view === 'learn' ? `import:${word}` : 'import:shown' },
    user: view === 'explore' ? '7' : word,
    sections: {
      [view]: { user: '7' },
      imports: { [word]: 'a', shown: 'b' },
      ...Object.fromEntries(others.map((name) => [name, { note: word }])),
    },
  };
  const link = toLink({ ...state, embed: 'figure' });
  expect([toLink(state).includes(word), link.includes(word)]).toEqual([true, false]);
  expect(fromLink(link).state.sections[view]).toEqual({ user: '7' });
});

test('an embed of Explore holds no change to the history of another user', () => {
  const sections = { explore: { user: 'PRIVATE', change: { first: 1 } } };
  expect(toLink({ ...initialView, user: '7', embed: 'risk-plot', sections })).not.toContain('PRIVATE');
});
