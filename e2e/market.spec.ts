import { readFileSync, writeFileSync } from 'node:fs';
import { noRealData, realData } from '../src/testing/realData';
import { button, enter, region } from './support/controls';
import { openSandbox, plane } from './support/learn';
import { downloaded, expect, expectAccessible, settled, tangency, test } from './support/page';

const reference = JSON.parse(readFileSync('src/testing/reference/market.json', 'utf8'));

test('a link made on a market file asks for that file, and tells another apart', async ({ page }) => {
  const bytes = 'Month,Alder,Birch\n2024-02,10%,0%\n2024-03,-10%,10%\n2024-04,10%,0%\n2024-05,10%,-10%\n';
  const pick = (text) =>
    page
      .locator('.sandbox_starts input')
      .setInputFiles({ name: 'trees.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
  await openSandbox(page);
  await pick(bytes);
  // Variances 0.12 and 0.08 and covariance −0.08 give weights 4/9 and 5/9.
  const safest = /Minimum variance: μ 26.7, σ 9.43/;
  await expect(plane(page)).toHaveAttribute('aria-label', safest);
  await expect(page.getByText('A = 2b = 4')).toBeVisible();
  await expectAccessible(page);
  await expect(page).toHaveURL(/trees\.csv/);
  const link = page.url();
  expect(link).not.toContain('Alder');

  await page.reload();
  await expect(page.getByText('This view needs “trees.csv”')).toBeVisible();
  await pick(bytes.replace('-10%', '-20%'));
  await expect(page.getByText(/This is not the “trees.csv”/)).toBeVisible();
  await page.goto(link);
  await pick(bytes);
  await expect(plane(page)).toHaveAttribute('aria-label', safest);
  await pick('no,market\nat,all\n');
  await expect(page.getByText(/trees.csv: no dates were found/)).toBeVisible();
  await expect(plane(page)).toHaveAttribute('aria-label', safest);
});

test('no portfolio rests on a jump unless it is kept', async ({ page }) => {
  await openSandbox(page);
  await page.locator('.sandbox_starts input').setInputFiles('src/testing/markets/price-100x.csv');
  await page.getByLabel('Keep jumps').check();
  await expect(region(page, 'Table of portfolios')).toBeVisible();
  await page.getByLabel('Keep jumps').uncheck();
  await expect(page.getByRole('alert')).toContainText('A rises by a factor of 99.4 on 2022-08-01');
  await expect(region(page, 'Table of portfolios')).toHaveCount(0);
  await page.getByRole('checkbox', { name: 'A', exact: true }).uncheck();
  await expect(plane(page)).toBeVisible();
});

test('real prices open, and a wider window leaves out the stocks listed late', async ({ page }) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  await openSandbox(page);
  await page.locator('.sandbox_starts input').setInputFiles(realData('asset-prices/stock_prices.csv'));
  await expect(page.getByText(/^20 assets; .* from 2014-09-19/)).toBeVisible();
  await page.getByLabel('From', { exact: true }).fill('2007-01-01');
  await settled(page);
  await expect(page.getByText(/Left out.*: FB, BABA, GM\./)).toBeVisible();
});

test('the page and the command give the same numbers for a choice of assets, a cap and a held-out period', async ({
  page,
}) => {
  const path = test.info().outputPath('prices.csv');
  writeFileSync(path, reference.prices);
  const flags = `--assets A,B,C,D,E,F,G,H --to ${reference.to} --hold-to ${reference.holdTo} --cap 0.3 --shrink --index Index --mix 0.5,0.3,0.2,0,0,0,0,0`;
  const { portfolios, mu, covariance, beta } = tangency('market', path, ...flags.split(' '));
  await openSandbox(page);
  await page.locator('.sandbox_starts input').setInputFiles(path);
  await page.getByRole('checkbox', { name: 'Index' }).uncheck();
  await page.getByLabel('To', { exact: true }).fill(reference.to);
  await button(page, 'Fit and hold').click();
  await page.getByLabel('Hold to').fill(reference.holdTo);
  await enter(page.getByLabel('Cap, %'), '10');
  await expect(page.getByText('The cap must be at least 12.5 %.')).toBeVisible();
  await enter(page.getByLabel('Cap, %'), '30%');
  await page.getByLabel('Shrink Σ').check();
  for (const [name, weight] of [
    ['C', '20'],
    ['A', '50'],
    ['B', '30'],
  ])
    await enter(page.getByLabel(`Your weight of ${name}`), weight);
  await expect(region(page, 'Table of portfolios').locator('td:last-child')).toHaveText(
    Object.values(portfolios).map(({ sharpe, held }) =>
      `${sharpe.toFixed(2)} → ${held.sharpe.toFixed(2)}`.replaceAll('-', '−'),
    ),
  );
  await expect(page.getByRole('img', { name: /^What 1 grows to/ })).toContainText('Your mix');
  await expectAccessible(page);
  const csv = await downloaded(page, () => button(page, 'μ and Σ').click());
  expect(csv.split('\n')[1].split(',').slice(1).map(Number)).toEqual(
    [mu[0], ...covariance[0]].map((value) => expect.closeTo(value, 12)),
  );

  await button(page, 'Betas').click();
  await page.getByRole('combobox', { name: 'Index' }).selectOption('Index');
  await expect(region(page, 'Table of assets').locator('tbody td:nth-child(4)')).toHaveText([
    ...beta.map((value) => value.toFixed(2).replace('-', '−')),
    '',
  ]);
});
