import { expect, test } from 'vitest';
import { fromLink } from './link';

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
