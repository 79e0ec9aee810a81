import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { bField, button, enter, messages, userField } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, expectAccessible, goTo, test } from './support/page';

const heading = ['user', 'item', 'rating'];
const films = csvFile('films.csv', [heading, ...inventedRatings, [1, 31, 5]]);
const others = csvFile('others.csv', [heading, ...inventedRatings.slice(12)]);
const listsIn = (name) =>
  csvFile(name, [
    ['user', 'item', 'rank'],
    ...inventedRatings.map(([user], at) => [user, 1 + (at % 12), 1 + (at % 12)]),
  ]);

const openName = (page) => page.locator('.shell_datasetName');
const notes = (page) => page.getByRole('textbox', { name: /^Note of/ });
async function expectNotes(page, ...texts) {
  await expect(notes(page)).toHaveCount(texts.length);
  for (const [at, text] of texts.entries()) await expect(notes(page).nth(at)).toHaveValue(text);
}
const undo = (page) => button(messages(page), 'Undo').last().click();

async function open(page, file = films) {
  await drop(page, file);
  await expect(openName(page)).toHaveText(file.name.replace('.csv', ''));
}

async function pinWithNote(page, note) {
  await goTo(page, 'Case studies');
  const pin = page.getByRole('button', { name: /^Pin user/ });
  await pin.waitFor();
  const count = await notes(page).count();
  await pin.click();
  await notes(page).nth(count).pressSequentially(note);
}

async function choose(page, control, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), control.click()]);
  await chooser.setFiles(
    files.map(({ name, bytes }) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(bytes) })),
  );
}

test('pins on the demo come back at the bare address, with a note typed just before a reload @main', async ({
  page,
}) => {
  await page.goto('#/cases?v=1&model=itemknn');
  await pinWithNote(page, 'First');
  await page.reload();
  await expectNotes(page, 'First');
  await page.goto('./');
  await pinWithNote(page, 'Second');
  await expectNotes(page, 'First', 'Second');
});

test('a link, a bookmark, a cut-off link, an embed and a project leave the stored pins', async ({ page }) => {
  await page.goto('#/data');
  await drop(page, 'src/testing/formats/format-1.tangency');
  await expectNotes(page, 'Déjà vu', '');
  await expect(page).toHaveURL(/_cases=.*vu/);
  const bookmark = page.url();
  await notes(page).first().fill('Mine');
  await expect(page).toHaveURL(/Mine/);

  const colleagues = bookmark.replace('D%C3%A9j%C3%A0+vu', 'Theirs');
  for (const link of [
    bookmark,
    bookmark.slice(0, bookmark.indexOf('Jerry')),
    `${colleagues}&embed=risk-plot`.replace('#/cases', '#/explore'),
    colleagues,
  ]) {
    await page.goto(link);
    await enter(bField(page), '7');
    await expect(page).toHaveURL(/b=7&/);
  }
  await button(page, 'Next user').click();
  await page.reload();
  await expectNotes(page, 'Theirs', '');
  await expectAccessible(page);
  await drop(page, 'src/testing/formats/format-1.tangency');
  await expectNotes(page, 'Déjà vu', '');
  await button(page, 'Show mine').click();
  await expectNotes(page, 'Mine', '');

  await page.goto(colleagues);
  await button(page, 'Keep beside mine').click();
  await page.goto('./');
  await goTo(page, 'Case studies');
  await expectNotes(page, 'Theirs', '', 'Mine');
});

test('two tabs keep and show each other’s work, and a pin follows its renamed model', async ({
  page,
  context,
}) => {
  await page.goto('#/data');
  await open(page);
  const other = await context.newPage();
  await other.goto('./');
  await expect(openName(other)).toHaveText('films');
  await drop(page, listsIn('top.csv'));
  await page.getByRole('article', { name: 'top' }).waitFor();
  await pinWithNote(page, 'Here');

  await enter(bField(other), '7');
  await drop(other, listsIn('second.csv'));
  await pinWithNote(other, 'There');
  await goTo(other, 'Data');
  await enter(other.getByRole('article', { name: 'top' }).getByLabel('Name of the model'), 'Renamed');
  await expectNotes(page, 'Here', 'There');
  await expect(page.getByRole('figure', { name: 'Case study' })).toContainText(
    /Renamed against.*second against/s,
  );

  await button(other, 'Delete Renamed').dblclick();
  await expect(other.locator('.data_import')).toHaveCount(1);
  await expect(page.getByRole('heading', { name: 'needs the imported model “top”' })).toBeVisible();
  await undo(other);
  await button(page, 'Remove panel (a)').dblclick();
  await expectNotes(page, 'There');
  await undo(page);
  await page.reload();
  await expectNotes(page, 'Here', 'There');
});

test('a correction keeps the work in one entry, a deletion takes one and is undone, and Back has something to show', async ({
  page,
}) => {
  await page.goto('#/data');
  await open(page, others);
  await open(page);
  await drop(page, listsIn('top.csv'));
  await page.getByRole('article', { name: 'top' }).waitFor();
  await pinWithNote(page, 'Kept');
  await goTo(page, 'Data');
  await enter(page.getByLabel('Minimum per item'), '2');
  const size = page.getByText('480 ratings, 40 users, 30 items');
  await expect(size).toBeVisible();
  await expect(
    page.getByRole('article', { name: 'top' }).getByLabel('Use as the personal model'),
  ).toBeChecked();
  await page.goBack();
  await expect(messages(page)).toContainText('has been corrected since');
  await expect(size).toBeVisible();

  const entries = page.locator('.data_library').getByRole('button', { name: /^Delete/ });
  await expect(entries).toHaveCount(2);
  await button(page, 'Delete films').dblclick({ delay: 150 });
  await expect(entries).toHaveCount(1);
  await page.goBack();
  await expect(page.getByRole('heading', { name: '“films” is no longer in this browser' })).toBeVisible();
  await undo(page);
  await expect(entries).toHaveCount(2);
  await page.reload();
  await drop(page, films);
  await expect(page.getByLabel('Minimum per item')).toHaveValue('2');
  await goTo(page, 'Case studies');
  // The filter moved the split, so the model is kept but not compared.
  await button(page, 'Use a built-in model instead').click();
  await expectNotes(page, 'Kept');
  await expect(page.getByRole('main')).toContainText('“top” was trained under another split');
});

test('an Undo that storage has not got to outlasts a reload, and the page asks for lasting storage', async ({
  page,
  context,
}) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.asked = true)));
  await page.goto('#/cases?v=1&model=itemknn');
  await pinWithNote(page, 'Kept');
  await expect.poll(() => page.evaluate(() => window.asked)).toBe(true);
  await button(page, 'Remove panel (a)').click();
  await expectNotes(page);

  const busy = await context.newPage();
  await busy.goto('icon.svg');
  await busy.evaluate(async () => {
    const request = indexedDB.open('tangency-library');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction('work', 'readwrite').objectStore('work');
    const hold = () => (store.count().onsuccess = hold);
    hold();
  });
  await undo(page);
  await page.reload();
  await busy.close();
  await expectNotes(page, 'Kept');
});

test('after a reload, titles are added without the ratings, and their encoding and column are corrected', async ({
  page,
}) => {
  await page.goto('#/data');
  await open(page);
  await expect(page.locator('.data_library')).not.toContainText('not saved');
  await page.reload();
  const rows = Array.from({ length: 31 }, (_, at) => `${at + 1},Code ${at},\xc4\xe0 ${at}`);
  const bytes = Buffer.from(['id,a,b', ...rows].join('\n'), 'latin1');
  await choose(page, button(page, 'Add titles or attributes…'), { name: 'names.csv', bytes });
  await expect(page.getByRole('alert')).toContainText('choose its encoding');
  await page.getByLabel('Encoding').selectOption('windows-1251');
  await page.getByLabel('Column of the titles').selectOption('b');
  await expectAccessible(page);
  await goTo(page, 'Items');
  await expect(page.getByRole('main')).toContainText('Да 1');
});

test('a caption and a moved label outlast the dialog and a reload', async ({ page }) => {
  await page.goto('#/explore');
  await open(page);
  const label = page.getByRole('button', { name: /^Label: / }).first();
  async function openExport() {
    await button(page, 'Export: Reward and risk').click();
    await label.waitFor();
  }
  await openExport();
  await page.getByLabel('Caption', { exact: true }).check();
  await page.getByLabel('Colours').selectOption('greyscale');
  await page.getByLabel('Text of the caption').fill('My caption');
  const start = await label.boundingBox();
  await label.press('Shift+ArrowDown');
  await expect.poll(async () => (await label.boundingBox()).y).toBeGreaterThan(start.y);
  const moved = await label.boundingBox();
  await page.reload();
  await openExport();
  await expect(page.getByLabel('Text of the caption')).toHaveValue('My caption');
  await expect(page.getByLabel('Colours')).toHaveValue('greyscale');
  await expect.poll(async () => (await label.boundingBox()).y).toBeCloseTo(moved.y, 0);
});

test('a link names the files and the model that it needs, takes them, and keeps its user', async ({
  page,
  browser,
}) => {
  const held = csvFile('held.csv', [heading, ...inventedRatings.filter((_, at) => at % 12 === 0)]);
  await page.goto('#/data');
  await open(page);
  await choose(page, button(page, 'Add a test file…'), held);
  await expect(page).toHaveURL(/fold=test/);
  await enter(page.getByLabel('Minimum per item'), '2');
  await expect(page).toHaveURL(/minPerItem/);
  await drop(page, listsIn('top.csv'));
  await expect(page).toHaveURL(/_imports=/);

  const fresh = await browser.newPage();
  await fresh.goto(page.url().replace('#/data?', '#/explore?user=23&'));
  await expect(fresh.getByRole('main')).toContainText('It was read from films.csv and held.csv');
  await open(fresh, others);
  await expect(messages(fresh)).toContainText('The link needs films.csv and held.csv');
  await open(fresh);
  await expect(messages(fresh)).toContainText('The link needs held.csv');
  await choose(fresh, button(messages(fresh), 'Add files…'), held);
  await choose(fresh, button(fresh, 'Import files…'), listsIn('any name.csv'));
  await expect(userField(fresh)).toHaveValue('23');
  await expect(messages(fresh)).not.toContainText('This is not');
  await fresh.close();
});

test('an embed adds nothing to its host’s history', async ({ page, baseURL }) => {
  const body = `<iframe src="${baseURL}#/explore?model=itemknn&embed=risk-plot" width="900" height="600"></iframe>`;
  await page.route('**/course', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('course');
  const steps = await page.evaluate(() => history.length);
  for (const b of ['3', '4']) {
    await enter(bField(page.frameLocator('iframe')), b);
    await expect.poll(() => page.frames()[1].url()).toContain(`b=${b}&`);
  }
  expect(await page.evaluate(() => history.length)).toBe(steps);
});

test('a refusal is seen wherever the page is scrolled', async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 500 });
  await page.goto('#/data');
  await open(page);
  await button(page, 'Import a folder…').scrollIntoViewIfNeeded();
  await drop(page, { name: 'empty.csv', bytes: '' });
  await expect(page.getByRole('alert')).toBeInViewport();
  await enter(page.getByLabel('Minimum per user').last(), '99');
  await expect(page.getByRole('alert').filter({ hasText: 'No rows are left' })).toBeInViewport();
});

test('a served file that has changed says so, and gives its new contents', async ({ page }, info) => {
  const path = info.outputPath('films.csv');
  writeFileSync(path, films.bytes);
  const server = spawn(process.execPath, ['dist/cli/main.js', path, '--port', '0', '--no-open']);
  try {
    await page.goto(`${String(await once(server.stdout, 'data')).trim()}#/data`);
    await expect(page).toHaveURL(/name=films/);
    writeFileSync(path, `${films.bytes}\n41,1,3`);
    await page.reload();
    await expect(messages(page)).toContainText('films.csv has changed');
    await button(messages(page), 'Read again').click();
    await expect(page.getByText('482 ratings, 41 users')).toBeVisible();
  } finally {
    server.kill();
  }
});
