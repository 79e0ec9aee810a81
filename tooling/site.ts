import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { HtmlTagDescriptor, Plugin, PluginOption, Rolldown } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { contentPolicy } from '../src/cli/contentPolicy.ts';
import { manual } from './manual/plugin.ts';

/** Not in development, where Vite adds scripts of its own. */
const policy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  config: () => ({ resolve: { alias: { '@stdlib/utils-eval': resolve('tooling/noEval.cjs') } } }),
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: contentPolicy } },
  ],
};

/** The entry script is small, and loads the page's own code at once. The browser fetches both together. */
const preloadStart: Plugin = {
  name: 'preload-start',
  apply: 'build',
  transformIndexHtml: {
    order: 'post',
    handler(_html, { bundle }) {
      const start = Object.values(bundle!).find(({ name }) => name === 'start') as Rolldown.OutputChunk;
      const link = (rel: string, file: string): HtmlTagDescriptor => ({
        tag: 'link',
        attrs: { rel, crossorigin: true, href: `./${file}` },
        injectTo: 'head',
      });
      const sheets = [...start.viteMetadata!.importedCss];
      return [link('modulepreload', start.fileName), ...sheets.map((file) => link('stylesheet', file))];
    },
  },
};

/** Vite lists the licences of the code that it bundles, and not of fonts. */
const fontLicence: Plugin = {
  name: 'font-licence',
  apply: 'build',
  generateBundle() {
    const source = readFileSync('node_modules/@fontsource-variable/inter/LICENSE');
    this.emitFile({ type: 'asset', fileName: 'font-licence.txt', source });
  },
};

/** What the built site needs beyond its code: a content security policy, a copy for offline use, the manual and notices. */
export const site = (): PluginOption[] => [
  policy,
  preloadStart,
  fontLicence,
  manual,
  VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Tangency',
      short_name: 'Tangency',
      theme_color: '#ffffff',
      icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
    workbox: {
      globPatterns: ['**/*.{html,js,css,svg,png,woff2,wasm}'],
      navigateFallback: null,
      clientsClaim: true,
    },
  }),
];
