import { button, region, userField } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { downloaded, drop, expect, expectAccessible, goTo, settled, tangency, test } from './support/page';
import { writeFileSync } from 'node:fs';

const quick = 'v=3&tune=false&bpr.epochs=2&ials.iterations=1';
const listed = async (page) =>
  parseInt((await region(page, 'Selected items').getByRole('status').textContent()).replace(',', ''));
const firstRow = (page) => region(page, 'Selected items').locator('tbody tr[aria-rowindex]').first();
const number = (text) => Number(text.replace('−', '-'));

test('from an under-served genre to an over-exposed item, and to why one user got it', async ({ page }) => {
  await page.goto(`#/items?${quick}&model=ease&baseline=pop&b=0.02`);
  const [, shown, total] = /recommends (\d+) of (\d+)/.exec(
    await page.getByRole('heading', { name: /recommends/ }).textContent(),
  );
  await page.getByLabel('Show', { exact: true }).selectOption('never');
  await expect.poll(() => listed(page)).toBe(total - shown);
  await button(page, 'Clear').click();

  const genres = page.getByRole('button', { name: /^Genre: / });
  await genres.nth(0).hover();
  await page.mouse.down();
  await genres.nth(2).hover();
  await page.mouse.up();
  await expect(genres.and(page.locator('[aria-pressed="true"]'))).toHaveCount(3);
  const rows = (await downloaded(page, () => button(page, 'Export CSV').click())).trim().split('\n');
  expect([rows.length - 1, rows.length - 1 < total]).toEqual([await listed(page), true]);

  const title = await firstRow(page).getByRole('button').textContent();
  await page.getByRole('searchbox').fill(title.toUpperCase());
  await expect.poll(() => listed(page)).toBe(1);
  await firstRow(page).getByRole('button').press('Enter');
  await expect(region(page, 'Item')).toContainText('Neighbours');
  await expectAccessible(page);
  const recipient = page
    .getByRole('group', { name: 'Users who get it from EASE' })
    .getByRole('button')
    .first();
  const [user] = (await recipient.textContent()).split(' ');
  await recipient.click();

  const why = region(page, 'Why this?');
  await expect(why.getByRole('heading')).toContainText(title);
  await expect(userField(page)).toHaveValue(user);
  const score = /score of ([\d.]+\d)/.exec(await why.getByText('add most').textContent())[1];
  const terms = await why.locator('.why_value').allTextContents();
  expect(terms.reduce((sum, term) => sum + number(term), 0)).toBeCloseTo(number(score), 2);
  await expect(why).toContainText(/EASE [1-5]/);
  await page.locator('li[data-own="true"] > span button').first().press('Enter');
  await expect(why).toContainText('POP does not go by taste');
  await settled(page);
  await expectAccessible(page);
});

test('the items’ figures export and embed', async ({ page }) => {
  await page.goto(`#/items?${quick}`);
  await page.getByRole('button', { name: /^Export: Each item/ }).click();
  const svg = await downloaded(page, () =>
    page.getByRole('dialog').getByRole('button', { name: /SVG/ }).click(),
  );
  expect(svg).toContain('never shows');
  for (const id of ['exposure', 'items-by-genre']) {
    await page.goto(`#/items?${quick}&embed=${id}`);
    await expect(page.locator(`[data-figure="${id}"] svg[role="img"]`)).toBeInViewport({ ratio: 0.99 });
    await expect(page.getByRole('figure')).toHaveCount(1);
  }
});

test('without attributes, Items works, Results agrees with the command, and the ring follows b', async ({
  page,
}, info) => {
  const films = csvFile('films.csv', inventedRatings);
  await page.goto('#/items');
  await drop(page, films);
  await expect(page.locator('.shell_datasetName')).toContainText('films');
  await goTo(page, 'Items');
  await button(page, 'Head or tail: Tail').click();
  await expect(page.getByRole('button', { name: /^Genre/ })).toHaveCount(0);
  await expect.poll(() => listed(page)).toBeLessThan(30);

  await goTo(page, 'Results');
  await button(page, 'What else do the lists do?').click();
  const csv = await downloaded(page, () => button(region(page, 'What else do the lists do?'), 'CSV').click());
  const [head, ...lines] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  expect(head.slice(1)).toEqual(['Coverage', 'Gini', 'Novelty', 'Diversity']);
  writeFileSync(info.outputPath(films.name), films.bytes);
  const { rows } = tangency('evaluate', info.outputPath(films.name));
  for (const [name, ...cells] of lines) {
    const { measures } = rows.find((row) => row.name === name);
    expect(cells.map(Number)).toEqual(head.slice(1).map((measure) => measures[measure]));
  }

  await button(page, 'What does caution cost in variety?').click();
  const caution = region(page, 'What does caution cost in variety?');
  await expect(caution).toContainText('From fully personal lists to b');
  const before = await caution.getByRole('img').innerHTML();
  await page.goto(`${page.url()}&b=0.05`);
  await expect(caution).toContainText('to b = 0.05');
  await expect.poll(() => caution.getByRole('img').innerHTML()).not.toBe(before);
});
