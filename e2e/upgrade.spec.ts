import { readFileSync } from 'node:fs';
import { restoreStorage, storageOfFormat1 } from '../src/testing/storage';
import { bField, enter, messages, userField } from './support/controls';
import { drop, expect, goTo, test } from './support/page';

async function withOldStorage(page, dump = storageOfFormat1) {
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('blank');
  await page.evaluate(restoreStorage, dump);
}

const settingsOf = (page) => Object.fromEntries(new URLSearchParams(page.url().split('?')[1]));

test('all that 0.1.0 stored opens, and means what it meant @main', async ({ page }) => {
  await withOldStorage(page);
  await page.goto('./');
  await expect(page.locator('.shell_datasetName')).toHaveText('films');
  await expect(userField(page)).toHaveValue('5');
  await expect(bField(page)).toHaveValue('0.5');
  await expect
    .poll(() => settingsOf(page))
    .toMatchObject({
      seed: '7',
      liked: '3',
      n: '4',
      split: 'random',
      model: 'bpr',
      baseline: 'pop',
      estimator: 'paper',
      rule: 'Dom',
      'bpr.epochs': '20',
    });

  await goTo(page, 'Case studies');
  const figure = page.locator('[data-figure="case-study"]');
  await expect(figure).toContainText(
    /Tom & <Jerry>User 3 · paid.*My lists against POP.*Crème n°.*Déjà vu.*User 5 · paid.*BPR against POP/s,
  );
  await expect(page.getByLabel('History', { exact: true })).not.toBeChecked();

  await goTo(page, 'Try it');
  await expect(page.getByRole('region', { name: 'Your answers' })).toContainText(
    /Crème n° 5 over Crème n° 3.*Crème n° 21 over Crème n° 25/,
  );

  await goTo(page, 'Data');
  await expect(page.getByRole('article', { name: 'My lists' })).toContainText('lists of up to 12');
  await expect(page.getByRole('article', { name: 'Imported' })).toContainText('2 factors');
  // The imports took the split of the stored settings, and another seed leaves them out.
  await expect(page.locator('.data_import .problem')).toHaveCount(0);
  await page.getByRole('button', { name: 'Settings', exact: true }).click();
  await enter(page.getByLabel('Seed'), '8');
  await expect(page.locator('.data_import .problem')).toHaveCount(2);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await page.getByRole('button', { name: /^duels/ }).click();
  await expect(page).toHaveURL(/model=cpr.*cpr\.epochs=60/);
  await page.getByRole('button', { name: /^Demo films/ }).click();
  await goTo(page, 'Case studies');
  await expect(figure).toContainText(/User 7.*b = 10.*On the demo/s);
});

const fixture = (name) => readFileSync(`src/testing/formats/${name}`, 'utf8').trim();

const waysIn = {
  storage: (page) => withOldStorage(page, fixture('format-2.storage')).then(() => page.goto('./')),
  project: (page) => page.goto('#/data').then(() => drop(page, 'src/testing/formats/format-2.tangency')),
  link: (page) =>
    withOldStorage(page, fixture('format-2.storage')).then(() => page.goto(fixture('format-2.link'))),
};
for (const [way, open] of Object.entries(waysIn)) {
  test(`the ${way} of 0.2.0 opens whole${way === 'link' ? ' @main' : ''}`, async ({ page }) => {
    await open(page);
    await expect(page.locator('.shell_datasetName')).toHaveText('log');
    await expect(messages(page)).toContainText('made with an earlier method');
    await expect(messages(page)).not.toContainText(/not the|corrected/);
    await expect.poll(() => settingsOf(page)).toMatchObject({ n: '4', user: '90', estimator: 'learned' });

    await goTo(page, 'Case studies');
    await expect(page.locator('[data-figure="case-study"]')).toContainText(
      /Light & <bold>.*Déjà vu a.*Learned.*Déjà vu b.*Paper.*Déjà vu c.*Imported.*My lists.*Déjà vu d/s,
    );
    await expect(page.getByLabel('History', { exact: true })).not.toBeChecked();
    await goTo(page, 'Try it');
    await expect(page.locator('.try_answerLog li')).toHaveCount(2);
    await goTo(page, 'Data');
    await expect(page.getByRole('article', { name: 'My lists' })).toContainText('lists of up to 12');
    await expect(page.locator('.data_import .problem')).toHaveCount(0);
  });
}

test('the homework links of 0.2.0 open with their problems, class and answers', async ({ page }) => {
  const [teachers, students] = fixture('homework-1.links').split('\n');
  await page.goto(teachers);
  await expect(page.getByLabel('Title')).toHaveValue('Week <3>');
  await expect(page.getByRole('textbox', { name: /^Students/ })).toHaveValue('Student 17\nStudent 18');
  await expect(page.getByRole('textbox', { name: 'Link for students' })).toHaveValue(/72d78f2bd1497041/);
  await page.goto('about:blank');
  await page.goto(students);
  await expect(page.getByRole('main').getByRole('textbox').first()).toHaveValue('5.75 %');
  await expect(page.getByText(/^3 of \d+ right/)).toBeVisible();
});

/** Opens the database as 0.1.0 does, which never lets go of it. */
const holdAsOld = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        const request = indexedDB.open('tangency-library', 1);
        request.onsuccess = () => resolve([...(window.held = request.result).objectStoreNames]);
        request.onerror = reject;
      }),
  );

test('an upgrade that an older tab blocks says so, and goes on when that tab closes', async ({
  page,
  context,
}) => {
  const old = await context.newPage();
  await withOldStorage(old);
  await holdAsOld(old);
  await page.goto('./');
  await expect(messages(page)).toContainText('An older Tangency is open in another tab');
  await expect(page.locator('.shell_datasetName')).toContainText('synthetic');
  await old.close();
  await expect(page.locator('.shell_datasetName')).toHaveText('films');
  await expect(bField(page)).toHaveValue('0.5');
  await expect(messages(page)).not.toContainText('older');
});

test('an upgrade that fails halfway says so, and leaves the old data whole', async ({ page, context }) => {
  await withOldStorage(page);
  await page.addInitScript(() => {
    const { put } = Object.getOwnPropertyDescriptors(IDBObjectStore.prototype);
    let room = 30;
    IDBObjectStore.prototype.put = function (...row) {
      if (room-- < 0) throw new DOMException('', 'QuotaExceededError');
      return put.value.apply(this, row);
    };
  });
  await page.goto('./');
  await expect(messages(page)).toContainText(
    'could not be converted for this version, and is left as it was',
  );
  await page.goto('blank');
  expect(await holdAsOld(page)).toEqual(['choices', 'datasets', 'entries', 'imports']);
  await page.goto('about:blank');

  const later = await context.newPage();
  await later.goto('./');
  await goTo(later, 'Case studies');
  await expect(later.getByRole('figure', { name: 'Case study' })).toContainText(/My lists.*Déjà vu/s);
});
