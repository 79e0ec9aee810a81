import { spawnSync } from 'node:child_process';
import { button, enter } from './support/controls';
import { openLearn, storedScene } from './support/learn';
import { downloaded, expect, expectAccessible, test } from './support/page';

test('a teacher sets homework, and a student’s answers are checked against that student’s key', async ({
  page,
}) => {
  await openLearn(page, { page: 'homework', step: 0, track: 'finance' });
  await button(page, 'Set new homework').click();
  await page.getByLabel('Title').fill('Week <3>');
  await page.getByLabel('Diversification', { exact: true }).uncheck();
  await page.getByRole('textbox', { name: /^Students/ }).fill('Student 17\n\n=Student 18');
  const key = (await page.locator('.homework_working b').allInnerTexts()).map((text) =>
    text.replace('−', '-'),
  );
  expect(key).toHaveLength(14);
  const link = await page.getByRole('textbox', { name: 'Link for students' }).inputValue();
  expect(link).not.toMatch(/secret|Student/);
  const csv = await downloaded(page, () => button(page, 'Answers as CSV').click());
  expect(csv.trim().split('\n')).toHaveLength(1 + 2 * 14);
  expect(csv).toContain("'=Student 18");
  await expectAccessible(page);

  await page.evaluate(() => (window.print = () => {}));
  await button(page, 'Print sheets').click();
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('.homework_blank:visible')).toHaveCount(2 * 14);
  await expect(page.locator(':is(.homework_working, button, nav):visible')).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });

  await page.getByRole('button', { name: /^8 / }).click();
  await expect(page).toHaveURL(/beta/);
  expect(page.url()).not.toMatch(/secret|Student/);
  await button(page, 'Homework').click();
  await button(page, 'Go on with “Week <3>”').click();
  await expect(page.getByRole('textbox', { name: 'Link for students' })).toHaveValue(link);

  await page.goto(link);
  await page.reload();
  await enter(page.getByRole('textbox'), ' student  17');
  const fields = page.locator('.homework_part input');
  await enter(fields.first(), '99');
  await expect(page.getByText('Not yet')).toBeVisible();
  for (const [k, text] of key.entries()) await enter(fields.nth(k), text);
  await button(page, 'See the lesson').first().click();
  await button(page, 'Homework').click();
  await expect(page).toHaveURL(/homework%22/);
  await page.reload();
  await expect(page.getByText('14 of 14 right')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Change name').click();
  await enter(page.getByRole('textbox'), 'Student 18');
  await expect(page.getByText('0 of 14 right')).toBeVisible();
  await button(page, 'Change name').click();
  await enter(page.getByRole('textbox'), 'Student 17');
  await expect(page.getByText('14 of 14 right')).toBeVisible();
  await page.goto(link);
  await page.reload();
  await enter(page.getByRole('textbox'), '17, Student');
  await expect(page.getByText('14 of 14 right')).toBeVisible();
});

test('no link for students holds a private word, and New numbers can be undone after a double click', async ({
  page,
}) => {
  const homework = { version: 1, topics: ['mix'], secret: 'PRIVATEsecret', students: 'PRIVATE name' };
  const cases = { pins: [{ user: '1', title: 'PRIVATE title', note: 'PRIVATE note' }] };
  const sandbox = {
    scene: { ...storedScene, items: storedScene.items.map((item) => ({ ...item, name: 'PRIVATE item' })) },
    layers: [],
  };
  await openLearn(page, { page: 'homework', step: 0 }, { homework, cases, sandbox });
  const field = page.getByRole('textbox', { name: 'Link for students' });
  const link = await field.inputValue();
  expect(page.url()).toContain('PRIVATE');
  expect(link).not.toContain('PRIVATE');
  await button(page, 'Share').click();
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue(link);
  await page.keyboard.press('Escape');
  await button(page, 'New numbers').dblclick();
  await expect(field).not.toHaveValue(link);
  await button(page, 'Undo').click();
  await expect(field).toHaveValue(link);
});

test('every printed page names its student', async ({ page }, { outputDir }) => {
  await openLearn(page, { page: 'homework', step: 0, track: 'finance' });
  await button(page, 'Set new homework').click();
  for (const box of await page.getByRole('group', { name: 'Problems' }).getByRole('checkbox').all())
    await box.check();
  await page.getByRole('textbox', { name: /^Students/ }).fill('Student 17\nStudent 18');
  await page.evaluate(() => (window.print = () => {}));
  await button(page, 'Print sheets').click();
  await page.pdf({ path: `${outputDir}/sheets.pdf`, format: 'A4' });
  const read = spawnSync('pdftotext', [`${outputDir}/sheets.pdf`, '-']);
  test.skip(Boolean(read.error), 'No pdftotext');
  const pages = String(read.stdout).split('\f').slice(0, -1);
  expect(pages.map((text) => /Student (\d+)/.exec(text)?.[1])).toEqual(['17', '17', '18', '18']);
});
