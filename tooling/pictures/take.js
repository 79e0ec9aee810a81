// Retakes the manual's pictures: all, or those named. Each file of scenes/ makes docs/pictures/NAME.png.

import { existsSync, readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import { withServer } from '../../bench/command.js';
import { rest } from '../../bench/page.js';
import { chromiumPath } from '../browsers.js';

/**
 * What a scene's file exports as its default.
 * @typedef {object} Scene
 * @property {string} [data] A file or folder under TANGENCY_DATA. Without it, the demo is open.
 * @property {string} [view] The top bar's button to press first.
 * @property {[number, number]} [size] The window, in CSS pixels.
 * @property {number} [margin] White pixels to add around the picture.
 * @property {(page, tools: { rest }) => Promise<object | void>} [show] Acts as a user would. It may return the
 *   locator of the one element to picture.
 */

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

function dataPath(name) {
  const path = resolve(process.env.TANGENCY_DATA ?? '', name);
  if (!process.env.TANGENCY_DATA || !existsSync(path))
    throw new Error(`Set TANGENCY_DATA to a folder that holds ${name}.`);
  return path;
}

/** @param {Scene} scene */
const screenshot = (browser, { data, view, size: [width, height] = [1280, 720], show }) =>
  withServer(data ? [dataPath(data)] : [], async (address) => {
    const page = await browser.newPage({
      viewport: { width, height },
      deviceScaleFactor: 1.5,
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
    });
    page.setDefaultTimeout(120_000);
    await page.goto(address);
    const banner = page.getByRole('banner');
    await banner
      .locator('.shell_datasetName', { hasNotText: data && 'Demo films' })
      .first()
      .waitFor();
    if (view) await banner.getByRole('button', { name: view }).first().click();
    await rest(page);
    const subject = (await show?.(page, { rest: () => rest(page) })) ?? page;
    await rest(page);
    return subject.screenshot({ style: '.shell_notices { display: none }' }).finally(() => page.close());
  });

const scenes = readdirSync(beside('scenes')).map((file) => basename(file, '.js'));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !scenes.includes(name));
if (unknown) throw new Error(`There is no scene “${unknown}”. Choose from ${scenes.join(', ')}.`);

const browser = await chromium.launch({ executablePath: chromiumPath });
for (const name of asked.length ? asked : scenes) {
  try {
    const { default: scene } = await import(`./scenes/${name}.js`);
    const margin = scene.margin ?? 0;
    const { size } = await sharp(await screenshot(browser, scene))
      .extend({ top: margin, right: margin, bottom: margin, left: margin, background: 'white' })
      .png({ palette: true, dither: 0 })
      .toFile(beside(`../../docs/pictures/${name}.png`));
    console.log(`docs/pictures/${name}.png, ${Math.round(size / 1000)} kB`);
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
await browser.close();
