import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { firefoxPath } from '../../tooling/browsers.js';

export { expect };

/** Every test also fails on an uncaught error in the page, and on a request that leaves the origin. */
export const test = base.extend({
  page: async ({ page, baseURL }, run) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.context().on('request', (request) => {
      const url = request.url();
      const asked = base.info().annotations.some(({ type }) => type === 'downloads');
      const local = url.startsWith(baseURL) || /^(blob:|data:|file:|http:\/\/127\.0\.0\.1:)/.test(url);
      if (!local && !asked) faults.push(`A request left for ${url}`);
    });
    await run(page);
    expect(faults).toEqual([]);
  },
  needsBrowser: [
    async ({ browserName }, run) => {
      base.skip(
        browserName === 'firefox' && !firefoxPath,
        'Firefox is not on the PATH or in TANGENCY_FIREFOX',
      );
      await run();
    },
    { auto: true },
  ],
});

/** Drops files, given by path or as `{ name, bytes }`, on the page. */
export async function drop(page, ...files) {
  const contents = files
    .map((file) => (typeof file === 'string' ? { name: basename(file), bytes: readFileSync(file) } : file))
    .map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString('base64') }));
  await expect(page.locator('.data_dropZone')).toBeAttached();
  await page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of contents) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    }
    for (const type of ['dragenter', 'dragover', 'drop']) {
      document
        .querySelector('main')
        .dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    }
  }, contents);
}

export const goTo = (page, view) =>
  view === 'Data'
    ? page.locator('.shell_datasetName').click()
    : page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: view }).click();

/** Opens the address of a dropped dataset again with small models, which leave BPR and iALS nothing to tune. */
export async function quicken(page, more = {}) {
  await expect(page).toHaveURL(/[?&]data=[0-9a-f]{16}/);
  const [view, query] = page.url().split('?');
  const fields = new URLSearchParams({
    ...Object.fromEntries(new URLSearchParams(query)),
    'bpr.factors': '8',
    'bpr.epochs': '5',
    'bpr.regularisation': '0.02',
    'ials.factors': '8',
    'ials.iterations': '2',
    'ials.regularisation': '30',
    'pmf.factors': '4',
    'pmf.iterations': '3',
    ...more,
  });
  await page.goto(`${view}?${fields}`);
}

/** Waits until nothing on the page is being worked out. */
export const settled = (page) =>
  expect(page.locator('[aria-busy="true"], .progress, .belated')).toHaveCount(0, { timeout: 110_000 });

/** The path of the file that `action` downloads. Firefox tells Playwright of none, so its folder is watched. */
export async function savedBy(page, action) {
  const folder = test.info().project.use.launchOptions.downloadsPath;
  if (!folder) {
    const [download] = await Promise.all([page.waitForEvent('download'), action()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
  mkdirSync(folder, { recursive: true });
  const earlier = new Set(readdirSync(folder));
  const added = () => readdirSync(folder).flatMap((name) => (earlier.has(name) ? [] : join(folder, name)));
  const isWhole = (path) => !path.endsWith('.part') && statSync(path, { throwIfNoEntry: false })?.size > 0;
  await action();
  await expect.poll(() => added().map(isWhole)).toEqual([true]);
  return added()[0];
}

/** The text of the file that `action` downloads. */
export const downloaded = async (page, action) => readFileSync(await savedBy(page, action), 'utf8');

/** Runs axe in the light theme, and in the dark one for its colour rules, as nothing else differs. */
export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    // The legacy mode spares a blank page, which only frames of other origins need.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    const { violations } = await axe.analyze();
    expect(violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`)).toEqual([]);
  }
}

/** The JSON that the built command prints. */
export const tangency = (...args) =>
  JSON.parse(
    execFileSync(process.execPath, ['dist/cli/main.js', ...args, '--json'], {
      stdio: ['ignore', 'pipe', 'pipe'],
    }).toString(),
  );
