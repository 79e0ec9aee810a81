import * as fc from 'fast-check';
import * as harfbuzz from 'harfbuzzjs';
import { expect, test } from 'vitest';
import { loadFonts } from '../file/fonts';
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

test.each([
  'Dr. Strangelove (1963)',
  'Personalized: μ 10.8, σ 4.03',
  'Amélie et les Œufs',
  'ЖИЗНЬ ШМЕЛЯ',
  'Ζορμπάς',
  'WWW 1111',
])('the width of “%s” is the font’s own, or a little more', async (text) => {
  for (const { weight, base64 } of await loadFonts()) {
    const face = new harfbuzz.Face(new harfbuzz.Blob(Buffer.from(base64, 'base64')));
    const font = new harfbuzz.Font(face);
    const advances = Array.from(text, (character) =>
      font.glyphHAdvance(font.glyph(character.codePointAt(0))),
    );
    const ratio = textWidth(text, face.upem, weight > 400) / advances.reduce((sum, one) => sum + one);
    expect(ratio).toBeGreaterThan(0.99);
    expect(ratio).toBeLessThan(1.2);
  }
});
