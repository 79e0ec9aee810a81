import { expect, test } from 'vitest';
import { matcher, searchable } from './textMatch';

test.each([
  ['schindlers list', "Schindler's List (1993)", true],
  ['Schindler’s', 'Schindlers Liste', true],
  ['the matrix', 'Matrix, The (1999)', true],
  ['amelie', 'Amélie', true],
  ['spider man', 'Spider-Man', true],
  ['千尋', '千と千尋の神隠し', true],
  ['schindlers ark', "Schindler's List (1993)", false],
])('“%s” in “%s”: %s', (query, title, found) => expect(matcher(query)(searchable(title))).toBe(found));
