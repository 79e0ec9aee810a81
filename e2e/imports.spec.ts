import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { noRealData, realData } from '../src/testing/realData';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { downloaded, drop, expect, expectAccessible, goTo, settled, test } from './support/page';

const films = csvFile('films.csv', inventedRatings);
const factors = (name, count, value = (id) => id / 7) =>
  csvFile(
    name,
    Array.from({ length: count }, (_, id) => [id + 1, 1, value(id + 1)]),
  );

test('slices go out, and models come back to be named, compared and kept', async ({ page }, info) => {
  await page.goto('#/data');
  await drop(page, films);
  await expect(page.locator('.dataset-name')).toHaveText('films');

  writeFileSync(info.outputPath('films.csv'), films.bytes);
  execFileSync(process.execPath, [
    'dist/cli/main.js',
    'split',
    info.outputPath('films.csv'),
    '--out',
    info.outputPath(),
  ]);
  const slices = {};
  for (const name of ['train', 'fit', 'validation', 'test']) {
    const text = await downloaded(page, () => page.getByRole('button', { name: `Export ${name}` }).click());
    expect(text).toBe(readFileSync(info.outputPath(`${name}.csv`), 'utf8'));
    slices[name] = text.trim().split('\n').slice(1);
  }
  const sorted = (...lines) => lines.flat().map(String).sort();
  expect(sorted(slices.train, slices.test)).toEqual(sorted(films.bytes.split('\n')));
  expect(sorted(slices.fit, slices.validation)).toEqual(sorted(slices.train));

  await drop(page, factors('user_factors.csv', 42), factors('item_factors.csv', 30));
  await expect(page.getByText('not in the dataset, left out: 2 (such as 41, 42)')).toBeVisible();
  await page.getByLabel('Name of the model').fill('POP');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Another model has that name');
  await page.getByLabel('Name of the model').fill('Mine');
  await page.keyboard.press('Enter');
  const mine = page.getByRole('article', { name: 'Mine' });
  await expect(mine.getByLabel('Use as the personal model')).toBeChecked();
  await expect(mine).toContainText('was trained on the validation slice too');

  const lists = inventedRatings.map(([user], at) => [user, 1 + (at % 12), 1 + (at % 12)]);
  const top = csvFile('top.csv', [['user', 'item', 'rank'], ...lists]);
  const picking = page.waitForEvent('filechooser');
  await mine.getByRole('button', { name: 'Add files' }).click();
  await (await picking).setFiles({ name: top.name, mimeType: 'text/csv', buffer: Buffer.from(top.bytes) });
  await expect(mine).toContainText('lists of up to 12 for 40 users');
  await drop(page, top);
  await page.getByRole('article', { name: 'top' }).getByLabel('Use as the baseline').check();
  await mine.getByLabel('Use as the personal model').check();
  await drop(
    page,
    factors('user_factors.csv', 40, () => NaN),
    factors('item_factors.csv', 30),
  );
  await expect(page.getByRole('alert')).toContainText('factor 2 of user 1 is "NaN"');
  await expectAccessible(page);

  await page.reload();
  await expect(page.locator('.import')).toHaveCount(2);
  await expect(page.getByRole('article', { name: 'top' }).getByLabel('Use as the baseline')).toBeChecked();
  await goTo(page, 'Explore');
  await expect(page.getByRole('main')).toContainText('Mine');
  await goTo(page, 'Data');
  await page.getByRole('button', { name: 'Delete Mine' }).click();
  await goTo(page, 'Explore');
  await expect(page.getByRole('main')).toContainText('BPR');
});

test('Spark’s model folder, dropped on the page, gives Explore and Population', async ({ page }) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  // Only the browser's own drag can carry a folder.
  const browser = await page.context().newCDPSession(page);
  async function dropFolder(path) {
    const data = { items: [], files: [realData(path)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  }
  await page.goto('#/data');
  await expect(page.locator('.drop-zone')).toBeAttached();
  await dropFolder('ml-100k');
  await expect(page.locator('.dataset-name')).toHaveText('MovieLens 100K');
  await dropFolder('spark/als-model');
  await expect(page.getByRole('article', { name: 'als-model' })).toContainText('16 factors for 942 users');
  // It was trained on fold u1, and the page is on a random split.
  await expect(page.getByText('als-model seems to have seen the test data')).toBeVisible();
  for (const view of ['Explore', 'Population']) {
    await goTo(page, view);
    await expect(page.locator('.page-figure svg[role="img"]').first()).toBeVisible();
    await settled(page);
    await expect(page).toHaveURL(/als-model/);
    await expect(page.getByRole('main')).not.toContainText('NaN');
  }
});
