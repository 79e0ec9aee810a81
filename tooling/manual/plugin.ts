import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { Plugin } from 'vite';
import { palettes } from '../../src/figures/parts/look.ts';
import { manualPages } from './pages.ts';

const colours = Object.entries(palettes.light).map(
  ([name, light]) => `--${name}:light-dark(${light},${palettes.dark[name as keyof typeof palettes.dark]})`,
);

/** The site's folder help/, by file name. */
export const manualFiles = () =>
  new Map<string, string | Buffer>([
    ...manualPages(),
    ['manual.css', `${readFileSync('tooling/manual/manual.css', 'utf8')}:root{${colours.join(';')}}`],
    ...['latin', 'greek'].map(
      (script) =>
        [
          `${script}.woff2`,
          readFileSync(`node_modules/@fontsource-variable/inter/files/inter-${script}-wght-normal.woff2`),
        ] as const,
    ),
    ...readdirSync('docs/pictures').map(
      (name) => [`pictures/${name}`, readFileSync(`docs/pictures/${name}`)] as const,
    ),
  ]);

/** Puts the manual into the site as plain pages, of which the app loads nothing. */
export const manual: Plugin = {
  name: 'manual',
  generateBundle() {
    for (const [name, source] of manualFiles())
      this.emitFile({ type: 'asset', fileName: `help/${name}`, source });
  },
  configureServer({ middlewares }) {
    middlewares.use('/help', ({ url = '' }, response, next) => {
      const file = manualFiles().get(url.slice(1));
      if (!file) return next();
      if (typeof file === 'string') response.setHeader('Content-Type', `text/${extname(url).slice(1)}`);
      response.end(file);
    });
  },
};
