import { solvePath } from '../src/core/portfolio/solve';
import { weightsAt } from '../src/core/portfolio/path';
import { itemMomentsOf } from '../src/core/market/frontiers';
import { button, dragB, enter } from './support/controls';
import { field, openSandbox, plane, storedScene } from './support/learn';
import { expect, expectAccessible, test } from './support/page';

const films = (western) =>
  itemMomentsOf({
    mu: [3.5, 4.2, 3.7],
    sigma: [0.4, 0.8, western],
    correlation: [
      [1, 0, -0.1],
      [0, 1, 0.3],
      [-0.1, 0.3, 1],
    ],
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
  await expect.poll(async () => Number(await western.inputValue())).toBeGreaterThan(0.7);
  await expect(page).toHaveURL(/_sandbox/);
  await page.goBack();
  await expect(western).toHaveValue('0.65');
  await grip.press('ArrowRight');
  await expect(western).toHaveValue('0.7');
  await expect(page.locator('.sandbox_itemTable td.accent')).toHaveText(
    weightsAt(solvePath(films(0.7), true), 1).map((weight) => weight.toFixed(3)),
  );

  await enter(western, '-1');
  await expect(page.getByRole('alert')).toHaveText('Enter a number from 0 to 100.');
  await western.press('Escape');
  await button(page, 'Add an item').click();
  await button(page, 'Remove Comedy').click();
  await enter(page.getByLabel('Name of item 3'), 'Tom & <Jerry>');
  await enter(page.getByLabel('Your weight of Thriller'), '1');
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
  await expect(page.locator('.sandbox_itemTable td.accent').nth(1)).toHaveText(/^(1\.000|0\.99\d)$/);
});

test('a correlation follows a drag of its cell', async ({ page }) => {
  await openSandbox(page);
  const { x, y } = await page.locator('[data-figure=correlations] text', { hasText: '0.3' }).boundingBox();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y);
  await page.mouse.up();
  await expect(page.getByRole('combobox', { name: 'Pair' })).toHaveValue('2 1');
  await expect(field(page, 'ρ')).toHaveValue('0.5');
});

test('impossible correlations are explained, and the nearest possible ones offered', async ({ page }) => {
  await openSandbox(page);
  for (const [pair, rho] of [
    ['Comedy, Thriller', 0.9],
    ['Comedy, Western', 0.9],
    ['Thriller, Western', -0.9],
  ]) {
    await page.getByRole('combobox', { name: 'Pair' }).selectOption(pair);
    await enter(field(page, 'ρ'), String(rho));
  }
  await expect(page.getByText('those two must have from 0.62 to 1 with each other, not −0.9')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Use the nearest possible ones').click();
  // By symmetry all three become ±r, and the least eigenvalue 1 − 2r is kept at 0.01.
  await expect(field(page, 'ρ')).toHaveValue('-0.495');
  await expect(page.getByText('impossible')).toHaveCount(0);
});

test('a whole mix can be typed, in fractions or percent, and long names stay apart', async ({ page }) => {
  await openSandbox(page);
  await button(page, 'Three funds').click();
  const weights = page.getByLabel(/^Your weight of/);
  for (const [k, text] of ['0.5', '30%', '0.2'].entries()) await enter(weights.nth(k), text);
  for (const [k, text] of ['0.5', '0.3', '0.2'].entries()) await expect(weights.nth(k)).toHaveValue(text);
  // Σ⁻¹(μ − r), scaled to a sum of 1.
  await expect(page.locator('.sandbox_itemTable td:nth-child(6)')).toHaveText(['0.566', '0.152', '0.282']);
  await enter(page.getByLabel('Reward of Bonds'), '5%');
  await expect(plane(page)).toHaveAttribute('aria-label', /Your mix: μ 6.6,/);
  for (const [k, kind] of ['Bond', 'Stock'].entries())
    await page.getByLabel(`Name of item ${k + 1}`).fill(`Evergreen Total World Market ${kind}`);
  for (const id of ['plane', 'correlations', 'weights'])
    for (const kind of ['Bond', 'Stock'])
      await expect(page.locator(`[data-figure="${id}"] svg[role=img]`)).toContainText(kind);
});

test('a drag leaves the names of the other items where they are', async ({ page }) => {
  await openSandbox(page);
  await button(page, 'Ten films').click();
  const changed = await plane(page).evaluateHandle((svg) => {
    const labels = new Set();
    const note = ({ target }) =>
      labels.add((target.closest ? target : target.parentElement).closest('[data-label]')?.dataset.label);
    new MutationObserver((records) => records.forEach(note)).observe(svg, {
      subtree: true,
      attributes: true,
      childList: true,
    });
    return labels;
  });
  await dragB(page, 0.1, 0.9);
  expect(await changed.evaluate((labels) => [...labels].filter(Boolean))).toEqual(['optimum']);
  await page.getByRole('button', { name: /^Move Thriller/ }).hover({ force: true });
  await page.mouse.down();
  await page.mouse.move(200, 300, { steps: 8 });
  expect(await changed.evaluate((labels) => [...labels].filter((key) => key?.startsWith('item')))).toEqual([
    'item 7',
  ]);
});

test('a market leaves the example as it was, and a link of 0.1.0 keeps its view of one', async ({ page }) => {
  const stored = { scene: { ...storedScene, b: 7, short: true }, layers: ['frontier', 'optimum'] };
  await openSandbox(page, stored);
  const picture = await plane(page).getAttribute('aria-label');
  await button(page, 'Synthetic market').click();
  await enter(field(page, 'b'), '3');
  await page.getByLabel('Min. variance').uncheck();
  await button(page, 'Back to your items').click();
  await expect(plane(page)).toHaveAttribute('aria-label', picture);

  await openSandbox(page, {
    ...stored,
    market: { id: 'synthetic', name: 'Synthetic market', from: '2015-01-31' },
  });
  await expect(page.getByText('12 assets; 120 returns from 2015-01-31')).toBeVisible();
  await expect(plane(page)).toHaveAttribute(
    'aria-label',
    /items\. Utility optimum, b = 7: μ [\d.]+, σ [\d.]+\.$/,
  );
  await expect(page.getByLabel('Allow short positions')).toBeChecked();
});
