import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { assemblyScript } from './tooling/assemblyScript.ts';

/** `vite build` makes the site in dist/site; `vite build --ssr` makes the command in dist/cli. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react(), assemblyScript()],
  worker: { format: 'es', plugins: () => [assemblyScript()] },
  ssr: isSsrBuild ? { noExternal: true } : {},
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        copyPublicDir: false,
        rolldownOptions: {
          input: { main: 'src/cli/main.ts', worker: 'src/cli/worker.ts' },
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      }
    : { outDir: 'dist/site', license: true },
  test: { include: ['src/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
}));
