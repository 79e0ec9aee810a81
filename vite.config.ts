import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { assemblyScript } from './tooling/assemblyScript.ts';
import { site } from './tooling/site.ts';

/** jsPDF loads these only for features that Tangency does not use. */
const unusedByJsPdf = ['html2canvas', 'canvg', 'dompurify'];

/** `vite build` makes the site in dist/site; `vite build --ssr` makes the command and the library in dist/cli. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  logLevel: 'warn',
  plugins: [react(), assemblyScript(), !isSsrBuild && site()],
  // Its sources shed what is not used; its bundle does not.
  resolve: isSsrBuild
    ? {}
    : { alias: { 'ml-matrix': fileURLToPath(new URL('src/index.js', import.meta.resolve('ml-matrix'))) } },
  // A class is named for its module, so that it can be found from the page.
  css: { modules: { generateScopedName: (name, file) => `${basename(file, '.module.css')}_${name}` } },
  worker: { format: 'es', plugins: () => [assemblyScript()] },
  ssr: isSsrBuild ? { noExternal: true } : {},
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        copyPublicDir: false,
        license: { fileName: 'licences.md' },
        rolldownOptions: {
          input: { main: 'src/cli/main.ts', index: 'src/api/index.ts', worker: 'src/api/worker.ts' },
          external: unusedByJsPdf,
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      }
    : {
        outDir: 'dist/site',
        license: { fileName: 'licences.md' },
        chunkSizeWarningLimit: 1000,
        rolldownOptions: { external: unusedByJsPdf },
      },
  test: { include: ['{src,tooling}/**/*.test.{ts,tsx}'], testTimeout: 120_000, maxWorkers: '100%' },
}));
