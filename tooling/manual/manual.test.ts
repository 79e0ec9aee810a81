import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manualFiles } from './plugin.ts';

const files = manualFiles();
const links = [...files]
  .filter(([name]) => name.endsWith('.html'))
  .flatMap(([page, html]) =>
    [...html.matchAll(/<(?:a|img) [^>]*?(?:href|src)="(?!\w+:|\.\.\/)([^"#]*)#?([^"]*)"/g)].map(
      ([, file, anchor]) => ({
        page,
        file: file || page,
        anchor: decodeURIComponent(anchor),
      }),
    ),
  );

test('every link within the manual leads to a page, a heading or a picture', () => {
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(5);
  expect(
    links.filter(
      ({ file, anchor }) => !files.has(file) || (anchor && !files.get(file).includes(`id="${anchor}"`)),
    ),
  ).toEqual([]);
});

test('every picture has a scene that retakes it', () => {
  const names = (folder) => readdirSync(folder).map((name) => name.replace(/\.\w+$/, ''));
  expect(names('docs/pictures')).toEqual(names('tooling/pictures/scenes'));
});
