import { button, region } from './support/controls';
import { expect, expectAccessible, settled, test } from './support/page';

/** Each view, and something that is there once it is complete. */
const views = {
  explore: 'text=chosen on validation data',
  population: '[data-figure="win-tie-loss"]',
  results: '.results_meansTable',
  papers: '[data-figure="switching"]',
  cases: 'text=Make a figure for a paper',
  try: 'text=Which do you prefer?',
  learn: '.katex',
  data: '.page-figure svg',
};

const controls = 'a[href], button, input, select, textarea, summary, [tabindex="0"]';

/** The controls that Tab never reaches, or reaches without showing it. */
async function missedByTab(page) {
  await page.evaluate((controls) => {
    const usable = (control) =>
      control.checkVisibility({ visibilityProperty: true }) && !control.disabled && control.tabIndex >= 0;
    // Arrow keys reach the rest of a radio group, and the user table makes its rows as it scrolls.
    const all = [...document.querySelectorAll(controls)].filter(
      (one) => usable(one) && one.type !== 'radio' && !one.closest('.population_userTable tbody'),
    );
    globalThis.missed = new Set(all);
    addEventListener(
      'keyup',
      ({ target }) => target.matches(':focus-visible') && globalThis.missed.delete(target),
    );
  }, controls);
  const missed = () =>
    page.evaluate(() => [...globalThis.missed].map(({ outerHTML }) => outerHTML.slice(0, 150)));
  for (let round = 0; round < 12 && (await missed()).length; round++)
    for (let press = 0; press < 20; press++) await page.keyboard.press('Tab');
  return missed();
}

for (const [view, sign] of Object.entries(views)) {
  test(`${view} passes axe in both themes, is reached by Tab, and fits 390 px`, async ({ page }) => {
    await page.goto(`#/${view}?v=3&tune=false&bpr.epochs=5&ials.iterations=2&pmf.iterations=3`);
    await expect(page.locator(sign).first()).toBeVisible();
    await settled(page);
    await expectAccessible(page);
    expect(await missedByTab(page)).toEqual([]);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
}

test('the drawer and a figure’s numbers open, work and close by keyboard', async ({ page }) => {
  await page.goto('#/explore?preset=zhang&bpr.epochs=5');
  await button(page, 'Settings').press('Enter');
  await page.getByLabel('List length').fill('3');
  await page.keyboard.press('Enter');
  await settled(page);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Settings')).toBeFocused();
  await expect(region(page, 'Popular list').getByRole('listitem')).toHaveCount(3);
  await button(page, 'Numbers: Reward and risk').press('Enter');
  await expect(page.getByRole('dialog').getByRole('row', { name: /^Popular/ })).toHaveCount(4);
  await expectAccessible(page);
});
