import { resolve } from 'node:path';
import { defineConfig } from '@playwright/test';
import { chromiumPath, firefoxPath } from './tooling/browsers.js';

const port = Number(process.env.TANGENCY_TEST_PORT ?? 4179);

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 45_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  globalSetup: './e2e/support/installBrowser.ts',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  },
  webServer: { command: `node dist/cli/main.js --port ${port} --no-open`, port },
  projects: [
    { name: 'chromium', use: { browserName: 'chromium', launchOptions: { executablePath: chromiumPath } } },
    {
      name: 'firefox',
      grep: /@main/,
      use: {
        browserName: 'firefox',
        channel: 'moz-firefox',
        launchOptions: {
          executablePath: firefoxPath,
          // Firefox tells Playwright of no download, so each worker watches a folder. Its own viewer would open a PDF.
          downloadsPath: resolve(`test-results/firefox-downloads-${process.env.TEST_WORKER_INDEX}`),
          firefoxUserPrefs: { 'pdfjs.disabled': true },
        },
      },
    },
  ],
});
