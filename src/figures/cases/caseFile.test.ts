import * as harfbuzz from 'harfbuzzjs';
import { expect, test } from 'vitest';
import { inventedMix, inventedPanel } from '../../testing/figures';
import { caseFile } from './caseFile';
import { panelDomains } from './CasePanels';

test('a file has its size in mm, keeps titles as text, and holds a glyph for each of its characters', async () => {
  const svg = await caseFile(
    [inventedPanel({ title: 'Bell\u0007 <script>', note: 'Ame\u0301lie' })],
    'μ − σ',
  );
  expect(svg).toContain('width="178mm"');
  expect(svg).toContain('Bell  &lt;script&gt;');
  expect(svg).toContain('>Am\u00e9lie<');
  expect(svg.match(/https?:[^"]*/g).filter((address) => address !== 'http://www.w3.org/2000/svg')).toEqual(
    [],
  );
  expect(svg.length).toBeLessThan(200_000);
  const faces = [...svg.matchAll(/base64,([^)]*)/g)].map(([, base64]) => Buffer.from(base64, 'base64'));
  expect(faces).toHaveLength(2);
  for (const bytes of faces) {
    const held = String.fromCodePoint(...new harfbuzz.Face(new harfbuzz.Blob(bytes)).collectUnicodes());
    expect(Array.from('μσ↑→✓−…&<éŒŽŁάл').filter((character) => !held.includes(character))).toEqual([]);
  }
});

test('panels share axes only with those in the same units', () => {
  const near = inventedPanel();
  const far = inventedPanel({ b: 2 });
  const other = inventedPanel({ plot: inventedMix, b: 0.6 });
  const own = panelDomains([near, far, other], false);
  const shared = panelDomains([near, far, other], true);
  expect(own[1].y[1]).toBeGreaterThan(own[0].y[1]);
  expect(shared[0]).toEqual(shared[1]);
  expect(shared[0].y[1]).toBeGreaterThanOrEqual(own[1].y[1]);
  expect(shared[2]).toEqual(own[2]);
});
