import { expect, test } from 'vitest';
import { readableTitle } from './titles';

test.each([
  ['Godfather, The (1972)', 'The Godfather (1972)'],
  ['Beatles, The', 'The Beatles'],
  ['Godfather: Part II, The (1974)', 'The Godfather: Part II (1974)'],
  ['Naked Gun, The: From the Files (1988)', 'The Naked Gun: From the Files (1988)'],
  ['Good, The Bad and The Ugly, The (1966)', 'The Good, The Bad and The Ugly (1966)'],
  ['Clockwork Orange, A (1971)', 'A Clockwork Orange (1971)'],
  ["Enfer, L' (1994)", "L'Enfer (1994)"],
  ['Postman, The (Postino, Il) (1994)', 'The Postman (Il Postino) (1994)'],
  ['Die, Mommie, Die (2003)'],
  ['Paris, Texas (1984)'],
  ['Wooden letter, A'],
  ['New Orleans, La'],
])('%s', (filed, said = filed) => {
  expect([readableTitle(filed), readableTitle(said)]).toEqual([said, said]);
});
