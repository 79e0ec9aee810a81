import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin, PluginOption } from 'vite';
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
