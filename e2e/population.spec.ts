import { bField, button, dragB, region, userField } from './support/controls';
import { downloaded, expect, settled, test } from './support/page';

const count = async (page) =>
  Number((await page.locator('.population_selection b').textContent()).split(' of ')[0].replace(',', ''));

test.beforeEach(async ({ page }) => {
  await page.goto('#/population?v=3&tune=false');
  await expect(region(page, 'Selected users')).toBeVisible();
  await settled(page);
});

test('the map and the case shares follow b while it is still held, and the means on release', async ({
  page,
}) => {
  const state = async () => [
    await page.locator('canvas').evaluate((canvas) => canvas.toDataURL()),
    await page.locator('[data-figure="dominance-map"] svg[role="img"]').last().getAttribute('aria-label'),
    await page.getByRole('table', { name: 'Mean scores' }).textContent(),
  ];
  await expect(page.getByRole('table', { name: 'Mean scores' })).toContainText('Served');
  const before = await state();
  const { x, y, width, height } = await page.getByRole('slider').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.15 * width, y + height / 2, { steps: 4 });
  const unchanged = async () => (await state()).map((part, k) => part === before[k]);
  await expect.poll(unchanged).toEqual([false, false, true]);
  await page.mouse.move(x + 0.9 * width, y + height / 2);
  await page.mouse.up();
  await expect(page.getByRole('table', { name: 'Mean scores' })).not.toHaveText(before[2]);
  await dragB(page, 0.5);
  await bField(page).clear();
  await bField(page).press('Enter');
  await expect.poll(state).toEqual(before);
});

test('a brush filters every part, and Clear undoes it', async ({ page }) => {
  const everyone = await count(page);
  const bins = page.getByRole('button', { name: /^History length from/ });
  const [first, third] = [await bins.nth(0).boundingBox(), await bins.nth(2).boundingBox()];
  const wins = page.locator('[data-figure="win-tie-loss"]');
  const before = await wins.textContent();
  await page.mouse.move(first.x + 5, first.y + 20);
  await page.mouse.down();
  await page.mouse.move(third.x + 5, third.y + 20, { steps: 6 });
  await page.mouse.up();
  await expect(bins.and(page.locator('[aria-pressed="true"]'))).toHaveCount(3);

  const bars = await page.getByRole('img', { name: /^Users by History length/ }).getAttribute('aria-label');
  const brushed = [...bars.matchAll(/: (\d+)/g)]
    .slice(0, 3)
    .reduce((sum, [, users]) => sum + Number(users), 0);
  expect(brushed).toBeLessThan(everyone);
  await expect.poll(() => count(page)).toBe(brushed);
  await expect(region(page, 'Selected users')).toContainText(`${brushed} listed`);
  await expect(wins).not.toHaveText(before);
  await button(page, 'Clear').click();
  await expect.poll(() => count(page)).toBe(everyone);
});

test('the users for whom a rule chose wrongly come worst first, and open in Explore', async ({ page }) => {
  const everyone = await region(page, 'Selected users')
    .getByText(/\d listed/)
    .textContent();
  await button(page, 'As in Zhang et al.').click();
  await page.getByLabel('Find').selectOption('wrong');
  await expect(region(page, 'Selected users').getByText(/\d listed/)).not.toHaveText(everyone);
  const rows = region(page, 'Selected users').locator('tbody tr[aria-rowindex]');
  const losses = (await rows.locator('td:last-child').allTextContents()).map(Number);
  expect(losses).toEqual(losses.toSorted((a, b) => b - a));
  expect(losses.at(-1)).toBeGreaterThan(0);
  const file = await downloaded(page, () => button(page, 'Export CSV').click());
  expect(Number(file.split('\n')[1].split(',').at(-1))).toBeCloseTo(losses[0], 2);
  const id = await rows.first().getByRole('button').textContent();
  await rows.first().getByRole('button').press('Enter');
  await expect(region(page, 'Verdict')).toBeVisible();
  await expect(userField(page)).toHaveValue(id);
});

test('“Popular won” counts the same users everywhere, and both missing is no tie', async ({ page }) => {
  const label = await page.getByRole('img', { name: /^Users counted as/ }).getAttribute('aria-label');
  expect(label).toContain('Personalized won, Popular won, Equal, Both missed');
  const rows = [...label.matchAll(/: (\d+), (\d+), (\d+), (\d+)/g)];
  const counts = [1, 2, 3, 4].map((k) => rows.reduce((sum, row) => sum + Number(row[k]), 0));
  const lines = (await downloaded(page, () => button(page, 'Export CSV').click())).split('\n');
  const listed = (outcome) => lines.filter((line) => line.includes(`,${outcome},`)).length;
  expect(['Personalized won', 'Popular won', 'Equal', 'Both missed'].map(listed)).toEqual(counts);
  await page.getByLabel('Find').selectOption('lost');
  await expect(region(page, 'Selected users')).toContainText(`${counts[1]} listed`);
});

test('a segment narrows the view, and the clearest users are found within it', async ({ page }) => {
  const everyone = await count(page);
  await page.goto(`${page.url()}&_segment=${JSON.stringify({ segment: { by: 'history', name: '20–49' } })}`);
  await expect(page.locator('.population_segment')).toContainText('history: 20–49');
  await expect.poll(() => count(page)).toBeLessThan(everyone);
  await button(page, 'As in Zhang et al.').click();
  await page.getByRole('combobox', { name: 'Case' }).selectOption('personalized-riskier');
  await page.getByLabel('Find').selectOption('clearest');
  await expect(region(page, 'Selected users')).toContainText(/Users 5 listed/);
  await button(page, 'Clear').click();
  await expect.poll(() => count(page)).toBe(everyone);
});
