import { once } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import { createServer } from 'node:http';
import AxeBuilder from '@axe-core/playwright';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import sirv from 'sirv';
import { workbook } from '../src/testing/workbook';
import { button, messages, riskPlot } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, goTo, test } from './support/page';

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** A plain static host with a copy of the site under a subpath. */
async function staticHost() {
  const folder = test.info().outputPath('host/course/tangency');
  cpSync('dist/site', folder, { recursive: true });
  const { origin, close } = await listen(sirv(test.info().outputPath('host'), { dev: true }));
  return { address: `${origin}/course/tangency/`, folder, close };
}

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('under a subpath, an update keeps stored work, and everything then works with the host gone', async ({
    page,
  }) => {
    const host = await staticHost();
    await page.goto(host.address);
    await drop(page, csvFile('films.csv', inventedRatings));
    await expect(page.locator('.shell_datasetName')).toHaveText('films');
    await goTo(page, 'Try it');
    await page.getByRole('heading', { name: 'Which do you prefer?' }).waitFor();
    await page.keyboard.press('ArrowLeft');
    await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);

    appendFileSync(`${host.folder}/sw.js`, '\n// A newer version.');
    await page.reload();
    await Promise.all([page.waitForEvent('load'), button(messages(page), 'Update').click()]);
    host.close();
    await page.reload();
    await expect(page.locator('.try_answerLog li')).toHaveCount(1);
    await drop(page, csvFile('others.csv', inventedRatings.slice(12)));
    await expect(page.locator('.shell_datasetName')).toHaveText('others');
    await goTo(page, 'Explore');
    await expect(riskPlot(page)).toBeVisible();
    await goTo(page, 'Results');
    await expect(page.getByRole('heading', { name: 'What to serve' })).toBeVisible();
    await goTo(page, 'Learn');
    await expect(page.locator('.katex').first()).toBeVisible();
    await page.evaluate(() => document.fonts.ready);
    expect(
      await page.evaluate(() => [...document.fonts].filter(({ status }) => status === 'error').length),
    ).toBe(0);

    const [manual] = await Promise.all([
      page.context().waitForEvent('page'),
      page.getByRole('link', { name: 'Help' }).click(),
    ]);
    await manual.getByRole('navigation').getByRole('link', { name: 'Make a case-study figure' }).click();
    await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Make a case-study figure');
    await manual
      .locator('main img')
      .first()
      .evaluate((picture) => picture.decode());
    const { violations } = await new AxeBuilder({ page: manual }).setLegacyMode().analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);
  });

  test('Update reloads the tab in which it is pressed, even on a first visit, and no other', async ({
    page,
    context,
  }) => {
    const host = await staticHost();
    await page.goto(`${host.address}#/data`);
    await expect.poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
    appendFileSync(`${host.folder}/sw.js`, '\n// A newer version.');
    const other = await context.newPage();
    await other.goto(`${host.address}#/data`);
    await button(messages(other), 'Update').waitFor();
    await Promise.all([page.waitForEvent('load'), button(messages(page), 'Update').click()]);
    await expect(messages(other)).toContainText('updated in another tab');
    expect(await other.evaluate(() => performance.getEntriesByType('navigation')[0].type)).toBe('navigate');
    host.close();
  });
});

test('on a static host too, the policy stops the page from reaching another origin', async ({ browser }) => {
  let requests = 0;
  const [host, other] = [await staticHost(), await listen((_, response) => response.end(String(++requests)))];
  const page = await browser.newPage();
  await page.goto(`${host.address}#/learn`);
  const attempt = (origin) =>
    fetch(origin, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'blocked',
    );
  expect([await page.evaluate(attempt, other.origin), requests]).toEqual(['blocked', 0]);
  await page.goto(other.origin);
  expect(await page.evaluate(attempt, other.origin)).toBe('sent');
  await page.close();
  for (const server of [host, other]) server.close();
});

test('a worker that fails to load gives a message, and another try works', async ({ page }) => {
  await page.route('**/jobs.worker*', (route) => route.abort());
  await page.goto('#/explore?preset=zhang&bpr.epochs=5');
  await expect(page.getByRole('alert').first()).toContainText('A background worker stopped');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await expect(riskPlot(page)).toBeVisible();
});

test('every format opens at 20,000 rows under the server’s policy @main', async ({ page }) => {
  const heading = ['user', 'item', 'rating'];
  const text = (rows) => strToU8(csvFile('', [heading, ...rows]).bytes);
  const formats = {
    xlsx: (rows) => workbook([heading, ...rows]),
    csv: text,
    'csv.gz': (rows) => gzipSync(text(rows)),
    zip: (rows) => zipSync({ 'ratings.csv': text(rows) }),
    jsonl: (rows) => rows.map(([user, item, rating]) => JSON.stringify({ user, item, rating })).join('\n'),
    parquet: (rows) =>
      parquetWriteBuffer({
        columnData: heading.map((name, at) => ({ name, data: rows.map((row) => row[at]), type: 'INT32' })),
      }),
  };
  await page.goto('#/data');
  for (const [more, [extension, write]] of Object.entries(formats).entries()) {
    const rows = Array.from({ length: 20_000 + more }, (_, at) => [
      1 + (at % 401),
      1 + (at % 307),
      1 + (at % 5),
    ]);
    await drop(page, { name: `films.${extension}`, bytes: write(rows) });
    await expect(page.locator('.data_library')).toContainText(`20,00${more} ratings`);
  }
});

for (const [failure, script] of Object.entries({
  'breaks the policy': 'new Worker(URL.createObjectURL(new Blob([])))',
  'drops an error': 'Promise.reject(new Error())',
})) {
  test(`a reader that ${failure} gives a message, and leaves nobody waiting`, async ({ context }) => {
    const page = await context.newPage();
    await context.route('**/reader.worker*', async (route) => {
      const response = await route.fetch();
      const stall = `Blob.prototype.slice = () => ({ arrayBuffer: () => new Promise(() => ${script}) });`;
      await route.fulfill({ response, body: stall + (await response.text()) });
    });
    await page.goto('#/data');
    await drop(page, csvFile('films.csv', inventedRatings));
    await expect(messages(page)).toContainText('The reader stopped');
  });
}

test('a browser that lacks something is told what', async ({ page }) => {
  await page.addInitScript(() => {
    delete HTMLElement.prototype.togglePopover;
    delete window.WebAssembly;
  });
  await page.goto('./');
  await expect(page.locator('body')).toContainText('lacks WebAssembly SIMD and the Popover API');
});

test('a view that fails to load gives a message, and the others go on', async ({ page }) => {
  await page.route('**/Learn-*.js', (route) => route.abort());
  await page.goto('#/learn?bpr.epochs=5');
  await expect(page.getByRole('alert')).toContainText('This part of Tangency failed');
  await goTo(page, 'Explore');
  await expect(riskPlot(page)).toBeVisible();
});
