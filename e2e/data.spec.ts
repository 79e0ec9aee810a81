import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, expectAccessible, goTo, settled, test } from './support/page';

const films = csvFile('films.csv', [['user', 'item', 'rating'], ...inventedRatings]);
const openName = (page) => page.locator('.shell_datasetName');
const size = (page, text = '480 ratings, 40 users, 30 items') => expect(page.getByText(text)).toBeVisible();

async function openData(page, ...files) {
  await page.goto('#/data');
  await expect(page.locator('.data_dropZone')).toBeAttached();
  if (files.length) await drop(page, ...files);
}

test('a reading is previewed, corrected and filtered', async ({ page }) => {
  const rows = [
    ...inventedRatings.map(([user, item, rating]) => [item, user, rating]),
    [1, 99, 2],
    [1, 1, 'n/a'],
  ];
  await openData(page, csvFile('films.csv', rows, ';'));
  await size(page, '481 ratings, 30 users, 41 items');
  await expect(page.getByLabel('Separator')).toContainText('semicolon (auto)');
  await page.getByText('The first of the skipped rows').click();
  await expect(
    page.getByText('films.csv, line 482, column 3: no rating ("n/a")', { exact: true }),
  ).toBeVisible();
  await page.getByLabel('Role of column 1').selectOption('item');
  await size(page, '481 ratings, 41 users, 30 items');
  await page.getByLabel('Minimum per user').fill('50');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('No rows are left');
  await page.getByLabel('Minimum per user').fill('2');
  await page.keyboard.press('Enter');
  await size(page);
  await expect(page.getByRole('button', { name: 'Delete films' })).toHaveCount(1);
  await expectAccessible(page);

  const titles = Array.from({ length: 30 }, (_, item) => [item + 1, `Tom & <Jerry> ${item}`]);
  await drop(page, csvFile('names.csv', [['item', 'title'], ...titles]));
  await expect(page.getByLabel('names.csv titles')).toBeChecked();
  await goTo(page, 'Explore');
  await expect(page.getByRole('main')).toContainText('Tom & <Jerry>');
});

test('a file that cannot be read leaves the open dataset, and the encoding can be chosen', async ({
  page,
}) => {
  await openData(page, films);
  await size(page);
  await drop(page, { name: 'cut.zip', bytes: zipSync({ 'a.csv': Buffer.from(films.bytes) }).slice(0, 200) });
  await expect(page.getByRole('alert')).toContainText('cut.zip is cut off');
  await drop(page, { name: 'old.csv', bytes: Buffer.from('Zoë,1,4\nZoë,2,3', 'latin1') });
  await expect(page.getByRole('dialog')).toContainText('not UTF-8');
  await expect(openName(page)).toHaveText('films');
  await page.getByRole('button', { name: 'None of these' }).click();
  await page.locator('.data_refused').getByLabel('Encoding').selectOption('windows-1252');
  await expect(openName(page)).toHaveText('old');
  await expect(page.getByRole('rowheader', { name: 'Zoë' })).toHaveCount(2);
});

test('a file with two readings asks, over any view, and a click opens it', async ({ page }) => {
  const cases = 'src/testing/cases/data';
  await page.goto('#/learn');
  await drop(page, `${cases}/item-first.csv`);
  const step = page.getByRole('dialog', { name: 'How should this file be read?' });
  await expect(step).toContainText('4 users, 60 items');
  await expect(step.getByRole('columnheader')).toHaveCount(4);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await goTo(page, 'Data');
  await expect(page.locator('.data_refused')).toHaveCount(0);

  await drop(page, `${cases}/criteria.zip`);
  await step.getByRole('button', { name: /public_username/ }).click();
  await step.getByRole('button', { name: /importance/ }).click();
  await size(page, '28 comparisons, 3 users, 20 items');

  await drop(page, `${cases}/appended.csv.gz`);
  await size(page, '120 ratings, 12 users, 20 items');
  await drop(page, `${cases}/wide.csv`);
  await expect(openName(page)).toHaveText('wide');
  await page.getByLabel('Role of column 1', { exact: true }).selectOption('user');
  await expect(page.getByText('Every row was read.')).toBeVisible();
  await expect(page.getByLabel('Role of column 15')).toHaveValue('rating');
});

test('the demo shop opens from Data and from its link', async ({ page }) => {
  await openData(page);
  await page.getByRole('button', { name: /^Demo shop/ }).click();
  await expect(page).toHaveURL(/data=demo-shop/);
  await page.reload();
  await size(page, /events on .* pairs, 2,400 users, 288 items/);
  await expect(page.getByText('Items have category and price.')).toBeVisible();
});

test('the direction of comparisons is shown and can be flipped', async ({ page }) => {
  await openData(page, { name: 'pairs.csv', bytes: 'user,item1,item2\nu,1,2\nu,2,3' });
  await expect(page.getByText('User u prefers item 1 to item 2.')).toBeVisible();
  await page.getByLabel('Flip every comparison').check();
  await expect(page.getByText('User u prefers item 2 to item 1.')).toBeVisible();
});

test('a dataset and its settings outlast the page until they are deleted @main', async ({ page }) => {
  await openData(page, { name: 'films.zip', bytes: zipSync({ 'ratings.csv': Buffer.from(films.bytes) }) });
  await size(page);
  await goTo(page, 'Explore');
  await settled(page);
  await page.getByLabel('Value of b').selectText();
  await page.keyboard.type('7.5');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/b=7.5/);
  const link = page.url();
  await expect(async () => {
    const fresh = await page.context().newPage();
    await fresh.goto('./');
    await expect(fresh.getByLabel('Value of b'))
      .toHaveValue('7.5', { timeout: 5000 })
      .finally(() => fresh.close());
  }).toPass();

  await page.reload();
  await goTo(page, 'Data');
  await size(page);
  await page.getByRole('button', { name: 'Delete films' }).click();
  await expect(page.getByRole('button', { name: 'Delete films' })).toHaveCount(0);
  await expect(openName(page)).toContainText('synthetic');
  await page.goto(link);
  await expect(page.getByText('This link needs “films”')).toBeVisible();
});

for (const [fault, sabotage] of Object.entries({
  denied: () =>
    (IDBFactory.prototype.open = () => {
      throw new DOMException('', 'SecurityError');
    }),
  full: () =>
    (IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    }),
})) {
  test(`with storage ${fault} the page works on and says so`, async ({ page }) => {
    await page.addInitScript(sabotage);
    await openData(page, films);
    await expect(page.getByText('storage is full or switched off')).toBeVisible();
    await page.getByRole('button', { name: /^Demo films/ }).click();
    await expect(openName(page)).toContainText('synthetic');
    await page.getByRole('button', { name: /480 ratings, not saved/ }).click();
    await size(page);
  });
}

test(
  'MovieTweetings opens in one click, and a failed download is explained',
  { annotation: { type: 'downloads' } },
  async ({ page }) => {
    let status = 503;
    await page.context().route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => {
        const rows = route.request().url().endsWith('ratings.dat') ? inventedRatings : [[1, 'Film', 'Drama']];
        return route.fulfill({
          status,
          body: csvFile('', rows, '::').bytes,
          headers: { 'Access-Control-Allow-Origin': '*' },
        });
      },
    );
    await openData(page);
    await page.getByRole('button', { name: 'Download from GitHub' }).click();
    await expect(page.getByRole('alert')).toContainText('answered 503');
    status = 200;
    await page.getByRole('button', { name: 'Download from GitHub' }).click();
    await size(page);
  },
);

test('the page opens on the files named to the command', async ({ page }, info) => {
  writeFileSync(info.outputPath('films.csv'), films.bytes);
  const args = [info.outputPath('films.csv'), '--columns', 'item,user,rating', '--port', '0', '--no-open'];
  const server = spawn(process.execPath, ['dist/cli/main.js', ...args]);
  try {
    await page.goto(String(await once(server.stdout, 'data')).trim());
    await goTo(page, 'Data');
    await size(page, '480 ratings, 30 users, 40 items');
  } finally {
    server.kill();
  }
});

test('a reader that has waited for its files still opens them', async ({ page }) => {
  const started = page.waitForEvent('worker', (worker) => worker.url().includes('reader'));
  await page.goto('#/data');
  await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Open files…' }).click(),
  ]);
  await (await started).evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  // A collected proxy would close the worker, a moment later.
  for (let round = 0; round < 3; round++) await page.requestGC().then(() => page.waitForTimeout(200));
  await drop(page, films);
  await size(page);
});
