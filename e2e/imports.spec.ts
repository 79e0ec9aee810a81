import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { noRealData, realData } from '../src/testing/realData';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { downloaded, drop, expect, expectAccessible, goTo, settled, test } from './support/page';

const films = csvFile('films.csv', inventedRatings);
const factors = (name, count, value = (id) => id / 7) =>
  csvFile(
    name,
    Array.from({ length: count }, (_, id) => [id + 1, 1, value(id + 1)]),
  );

const cases = `${import.meta.dirname}/../src/testing/cases/`;
const card = (page, name) => page.getByRole('article', { name, exact: true });
const choose = (page, name) => page.getByRole('dialog').getByRole('button', { name }).click();

/** Only the browser's own drag can carry a folder. */
async function dropPaths(page, ...files) {
  await expect(page.locator('.data_dropZone')).toBeAttached();
  // The page is still arriving until its address names a dataset.
  await expect(page).toHaveURL(/[?&]data=/);
  await expect(page.getByRole('heading', { name: 'Your own model' })).toBeVisible();
  const browser = await page.context().newCDPSession(page);
  const data = {
    items: [],
    files: files.map((path) => resolve(cases, 'models', path)),
    dragOperationsMask: 1,
  };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
}

async function openData(page, path, name) {
  await dropPaths(page, path);
  await expect(page.locator('.shell_datasetName')).toHaveText(name);
}

test('lists that are in doubt ask, score as the clean file does, and leave with their split', async ({
  page,
}) => {
  await page.goto('#/data');
  await openData(page, 'small', 'small');
  const asModel = 'A model’s lists';
  const answers = {
    'small-relevance.csv': [asModel, '“relevance” is the score'],
    'small-run.trec': ['Column 4 is the rank'],
    'small-ties.csv': [asModel, 'written best first'],
    'small-offby1.csv': [asModel, 'Add 1 to the ids of users and items'],
    'small-predicted.csv': [],
  };
  for (const [file, choices] of Object.entries(answers)) {
    await dropPaths(page, file);
    for (const choice of choices) await choose(page, choice);
    await expect(card(page, parse(file).name)).toContainText('lists of up to 8 for 24 users');
  }
  await drop(page, { name: 'named.txt', bytes: readFileSync(`${cases}models/small-run.trec`) });
  await page.getByText('Name the columns yourself').click();
  for (const [column, role] of Object.entries({ 1: 'user', 3: 'item', 5: 'score' }))
    await page.getByLabel(`column ${column}`, { exact: true }).selectOption(role);
  await expectAccessible(page);
  await choose(page, 'Import with these columns');
  await expect(card(page, 'named')).toBeVisible();

  await goTo(page, 'Results');
  const rows = page.getByRole('row', { name: /^(small-|named)/ });
  await expect(rows.filter({ hasText: /0\.264/ })).toHaveCount(6);

  await page.getByRole('button', { name: 'Settings', exact: true }).click();
  // Results has a Split of its own, which is there before the drawer has loaded.
  const drawer = page.getByRole('dialog', { name: 'Settings' });
  await drawer.getByLabel('Split').selectOption('random');
  await expect(drawer.getByLabel('Personal model').locator(':checked')).toHaveText('named (left out)');
  await page.keyboard.press('Escape');
  await expect(drawer).toHaveCount(0);
  await expect(page.getByRole('heading', { name: '“named” belongs to another split' })).toBeVisible();
  await page.getByRole('button', { name: 'Use a built-in model instead' }).click();
  await expect(
    page.getByText('small-ties is left out: it was imported under a split').first(),
  ).toBeAttached();
  await expect(rows).toHaveCount(0);
  await goTo(page, 'Data');
  await card(page, 'named').getByRole('button', { name: 'It was trained under this split' }).click();
  await expect(card(page, 'named')).not.toContainText('is left out');
  await page.reload();
  await expect(page.locator('.data_import .problem')).toHaveCount(5);

  await dropPaths(page, 'small-score.csv');
  await choose(page, 'A dataset');
  await expect(page.locator('.shell_datasetName')).toHaveText('small-score');
});

test('what libraries write is imported, and a test file of other users is refused', async ({ page }) => {
  await page.goto('#/data');
  await openData(page, '../data/base.csv', /base|data/);
  const outputs = [
    'rangeindex_factors',
    'lenskit_recs.parquet',
    'recs_databricks',
    'recs_empty_first',
    'surprise.csv',
  ];
  for (const file of outputs) {
    await dropPaths(page, file);
    await expect(card(page, parse(file).name)).toContainText('for 12 users');
  }
  await openData(page, 'dash_ids.csv', 'dash_ids');
  await dropPaths(page, 'dash_lists.parquet');
  await choose(page, 'A model’s lists');
  await expect(card(page, 'dash_lists')).toContainText('for 12 users');
  await dropPaths(page, 'small/train.csv', 'other-ids-test.csv');
  await expect(page.getByText('No test user is in training').first()).toBeVisible();
});

test('slices go out, and models come back to be named, compared and kept', async ({ page }, info) => {
  await page.goto('#/data');
  await drop(page, films);
  await expect(page.locator('.shell_datasetName')).toHaveText('films');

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
  await expect(page.locator('.data_import')).toHaveCount(2);
  await expect(page.getByRole('article', { name: 'top' }).getByLabel('Use as the baseline')).toBeChecked();
  await goTo(page, 'Explore');
  await expect(page.getByRole('main')).toContainText('Mine');
  await goTo(page, 'Data');
  await page.getByRole('button', { name: 'Delete Mine' }).click();
  await goTo(page, 'Explore');
  await expect(page.getByRole('main')).toContainText('Against top');
});

test('Spark’s model folder, dropped on the page, gives Explore and Population', async ({ page }) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  await page.goto('#/data');
  await dropPaths(page, realData('ml-100k'));
  await expect(page.locator('.shell_datasetName')).toHaveText('MovieLens 100K');
  await dropPaths(page, realData('spark/als-model'));
  await expect(page.getByRole('article', { name: 'als-model' })).toContainText('16 factors for 942 users');

  for (const view of ['Explore', 'Population']) {
    await goTo(page, view);
    await expect(page.locator('.page-figure svg[role="img"]').first()).toBeVisible();
    await settled(page);
    await expect(page).toHaveURL(/als-model/);
    await expect(page.getByRole('main')).not.toContainText('NaN');
  }
});
