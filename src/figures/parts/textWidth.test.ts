import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { textWidth, wrapText } from './textWidth';

test('wrapped lines fit, and lose nothing but spaces', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', size: 'large' }),
      fc.integer({ min: 20, max: 300 }),
      (text, width) => {
        const lines = wrapText(text, width, 10);
        expect(lines.filter((line) => textWidth(line, 10) > width)).toEqual([]);
        expect(lines.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      },
    ),
    { seed: 1 },
  ));

test('a symbol stays with its value', () => {
  expect(wrapText('User 7, b = 15', textWidth('User 7, b = 1', 10), 10)).toEqual(['User 7,', 'b = 15']);
});
