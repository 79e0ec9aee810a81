import { isotropic, posterior, project } from '../src/core/estimators/gaussian';
import { correlationMatrix } from '../src/core/portfolio/correlation';
import { covarianceOf, momentsOf, quadraticUtility, risk } from '../src/core/portfolio/moments';
import { frontierPoint, optimumAt, weightsAt } from '../src/core/portfolio/path';
import { maximumSharpe, riskyShare } from '../src/core/portfolio/sharpe';
import { solvePath } from '../src/core/portfolio/solve';
import { noRealData, realData } from '../src/testing/realData';
import { expect, expectAccessible, settled, test } from './support/page';

const itemsOf = (mu, sigma, rho) => ({
  mu,
  covariance: covarianceOf(
    sigma,
    correlationMatrix(mu.length, (i, j) => rho[i - 1]?.[j] ?? rho),
  ),
});
const films = (western = 0.65) => itemsOf([3.5, 4.2, 3.7], [0.4, 0.8, western], [[0], [-0.1, 0.3]]);
const long = (items) => solvePath(items, true);
const funds = long(itemsOf([0.04, 0.07, 0.1], [0.07, 0.16, 0.2], [[0.2], [0.1, 0.4]]));
const five = itemsOf([2, 3.2, 4.5], [0.9, 0.7, 1.6], [[-0.5 / 1.17], [-0.7 / 1.44, -0.4 / 2.08]]);
const personalized = solvePath(itemsOf([4.2, 4.4, 4.6], [0.7225, 0.9775, 1.105], 0.2), false);
const fifty = (value) => Array(50).fill(value);
const thriller = posterior(isotropic([3], 1), Array(15).fill([1]), Array(15).fill(4), 1);

/** For each lesson: what to type to do its task, and the number that its formula must then end on. */
const course = [
  // The normal table gives Φ(−1.2) = 0.1151.
  ['Reward and risk', { 'Risk σ of Thriller': 1 }, '11.5'],
  [
    'Mixing two items',
    { 'Weight: Thriller': 0.35, 'Correlation ρ': -1 },
    risk(momentsOf(itemsOf([0, 0], [0.4, 0.8], -1), [0.65, 0.35])),
  ],
  ['Dominance', { 'Weight: Comedy': 0.5 }, risk(momentsOf(films(), [0.5, 0.5, 0]))],
  ['The efficient frontier', { 'Risk σ of Western': 1 }, weightsAt(long(films(1)), Infinity)[2]],
  ['Risk aversion and tangency', { b: 31 }, quadraticUtility(optimumAt(long(films()), 31), 31)],
  ['From weights to rankings', { 'Risk σ of Western': 0.7, b: 5 }, weightsAt(long(five), 5)[1]],
  ['Where σ comes from', { 'Thrillers rated': 15 }, project(thriller, [1]).sigma],
  ['To personalize or not', { b: 8 }, quadraticUtility(optimumAt(personalized, 8), 8)],
  [
    'Diversification',
    { 'Number of stocks n': 50, 'Correlation ρ': 0.8 },
    (100 * risk(momentsOf(itemsOf(fifty(0), fifty(0.4), 0.8), fifty(0.02)))).toFixed(1),
  ],
  [
    'The capital market line',
    { b: 20 },
    riskyShare(frontierPoint(funds, maximumSharpe(funds, 0.02)), 0.02, 20),
  ],
];

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) =>
  page.getByLabel(name === 'b' ? 'Value of b' : `Value: ${name}`, { exact: true });
const plane = (page) => page.locator('[data-plate="plane"] svg[role="img"]');

/** By keystrokes, as React misses a `fill` in Firefox. */
async function type(input, value) {
  await input.selectText();
  await input.pressSequentially(String(value));
  await input.press('Enter');
}

/** Presses Tab until `target` has the focus, which fails if the keyboard cannot reach it. */
async function tabTo(page, target, key = 'Tab') {
  const element = await target.elementHandle();
  for (let presses = 0; presses < 40; presses++) {
    if (await element.evaluate((own) => own === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target}`);
}

async function openSandbox(page) {
  await page.goto('#/learn');
  await button(page, 'Sandbox').click();
}

test('every lesson can be done by keyboard, and its numbers are the core’s', async ({ page }) => {
  await page.goto('#/learn');
  const next = page.locator('.story > .row button').nth(1);
  await tabTo(page, next);
  for (const [title, typed, expected] of course) {
    await expect(page.getByRole('heading', { name: title, level: 2 })).toBeVisible();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await tabTo(page, page.locator('.options button').last(), 'Shift+Tab');
    await page.keyboard.press('Space');
    await expect(page.getByText('Now try it.')).toBeVisible();
    await expect(page.locator('.answer')).toHaveCount(0);
    for (const [name, value] of Object.entries(typed)) {
      await tabTo(page, field(page, name));
      await page.keyboard.type(`${value}\n`);
    }
    await expect(page.locator('.answer')).toBeVisible();
    const number = typeof expected === 'string' ? expected : expected.toFixed(2).replace('-', '−');
    await expect(
      page.locator('.formulas .katex-html .mathsf').filter({ hasText: number }),
      title,
    ).not.toHaveCount(0);
    await tabTo(page, next, 'Shift+Tab');
    await page.keyboard.press('Enter');
  }
  await expect(button(page, 'Sandbox')).toHaveAttribute('aria-pressed', 'true');
});

test('a presenter steps through with the arrow keys, and the link keeps the place', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('#/learn');
  await button(page, 'Present').click();
  await expect(page.getByRole('navigation', { name: 'Views' })).toBeHidden();
  for (const [number, [title]] of course.entries()) {
    await expect(page.getByRole('heading', { name: title, level: 2 })).toBeVisible();
    for (let press = 0; press < 3; press++) await page.keyboard.press('ArrowRight');
    await expect(page.locator('.answer')).toBeInViewport({ ratio: 1 });
    if (number === 7) await expectAccessible(page);
    if (number < 9) await page.keyboard.press('PageDown');
  }
  await page.keyboard.press('ArrowLeft');
  await page.getByRole('slider', { name: 'Risk-free rate' }).click();
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText('Lesson 10 of 10 · step 1 of 3')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page).not.toHaveURL(/presenting/);
  const picture = await plane(page).getAttribute('aria-label');
  await page.reload();
  await expect(plane(page)).toHaveAttribute('aria-label', picture);
  await expectAccessible(page);
});

test('sandbox items are dragged, typed, added and removed, and travel in the link', async ({ page }) => {
  await openSandbox(page);
  const grip = page.getByRole('button', { name: /^Move Western/ });
  const { x, y, width } = await grip.boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + 120, y - 40, { steps: 3 });
  await page.mouse.up();
  const western = page.getByLabel('Risk of Western');
  expect(Number(await western.inputValue())).toBeGreaterThan(0.7);
  await expect(page).toHaveURL(/_sandbox/);
  await page.goBack();
  await expect(western).toHaveValue('0.65');
  await grip.press('ArrowRight');
  await expect(western).toHaveValue('0.7');
  await expect(page.locator('.item-table td.accent')).toHaveText(
    weightsAt(long(films(0.7)), 1).map((weight) => weight.toFixed(3)),
  );

  await type(western, -1);
  await expect(page.getByRole('alert')).toHaveText('Enter a number from 0 to 100.');
  await western.press('Escape');
  await button(page, 'Add an item').click();
  await button(page, 'Remove Comedy').click();
  await type(page.getByLabel('Name of item 3'), 'Tom & <Jerry>');
  await type(page.getByLabel('Your weight of Thriller'), 1);
  await expect(plane(page)).toHaveAttribute('aria-label', /Your mix: μ 4.2, σ 0.8\./);
  await expect(page).toHaveURL(/mix/);
  const picture = await plane(page).getAttribute('aria-label');
  await page.reload();
  await expect(plane(page)).toHaveAttribute('aria-label', picture);
  await expect(plane(page)).toContainText('Tom & <Jerry>');
});

test('the hand-made mix and the optimum follow the pointer', async ({ page }) => {
  await openSandbox(page);
  await page.getByLabel('Your mix', { exact: true }).check();
  const thriller = await page.getByRole('button', { name: /^Move Thriller/ }).boundingBox();
  for (const name of ['optimum', 'mix']) {
    await plane(page).locator(`[data-label="${name}"] text`).last().hover();
    await page.mouse.down();
    await page.mouse.move(thriller.x + thriller.width / 2, thriller.y + thriller.height / 2, { steps: 4 });
    await page.mouse.up();
  }
  await expect(page.getByLabel('Your weight of Thriller')).toHaveValue(/^(1|0\.99\d?)$/);
  await expect(page.locator('.item-table td.accent').nth(1)).toHaveText(/^(1\.000|0\.99\d)$/);
});

test('impossible correlations are explained, and the nearest possible ones offered', async ({ page }) => {
  await openSandbox(page);
  for (const [pair, rho] of [
    ['Comedy, Thriller', 0.9],
    ['Comedy, Western', 0.9],
    ['Thriller, Western', -0.9],
  ]) {
    await page.getByLabel('Pair').selectOption(pair);
    await type(field(page, 'ρ'), rho);
  }
  await expect(page.getByText('those two must have from 0.62 to 1 with each other, not −0.9')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Use the nearest possible ones').click();
  // By symmetry all three become ±r, and the least eigenvalue 1 − 2r is kept at 0.01.
  await expect(field(page, 'ρ')).toHaveValue('-0.495');
  await expect(page.getByText('impossible')).toHaveCount(0);
});

test('a link with values out of bounds is reset, and says so', async ({ page }) => {
  await page.goto(`#/learn?_learn=${encodeURIComponent('{"page":"mixing","step":99}')}`);
  await expect(page.getByText(/is not allowed/)).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Reward and risk' })).toBeVisible();
});

test('a link made on a market file asks for that file, and tells another apart', async ({ page }) => {
  const bytes = 'Month,Alder,Birch\n2024-02,10%,0%\n2024-03,-10%,10%\n2024-04,10%,0%\n2024-05,10%,-10%\n';
  const pick = (text) =>
    page
      .locator('.starts input')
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

test('real prices open, and a wider window leaves out the stocks listed late', async ({ page }) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  await openSandbox(page);
  await page.locator('.starts input').setInputFiles(realData('asset-prices/stock_prices.csv'));
  await expect(page.getByText(/^20 assets; .* from 2014-09-19/)).toBeVisible();
  await page.getByLabel('From', { exact: true }).fill('2007-01-01');
  await settled(page);
  await expect(page.getByText(/Left out.*: FB, BABA, GM\./)).toBeVisible();
});

test('an embedded lesson keeps its plot and its slider', async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 540 });
  await page.goto('#/learn');
  await page.getByRole('button', { name: /^5\b/ }).click();
  await expect(page).toHaveURL(/_learn=/);
  await page.goto(`${page.url()}&embed=plane`);
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expect
    .poll(async () => (await page.locator('.plate-room:visible').boundingBox()).height)
    .toBeGreaterThan(400);
  await expect(page.getByRole('slider', { name: 'Risk aversion b' })).toBeInViewport();
});
