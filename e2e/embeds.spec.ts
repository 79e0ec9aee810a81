import { button, riskPlot } from './support/controls';
import { expect, goTo, settled, test } from './support/page';

const quick = 'user=7&bpr.epochs=5';

/** The address and height of each figure that Share offers to embed. */
async function embeds(page) {
  await settled(page);
  await button(page, 'Share').click();
  const code = page.getByRole('textbox', { name: 'Code to embed' });
  await code.waitFor();
  const choice = page.getByLabel('Figure', { exact: true });
  const found = [];
  for (let index = 0; index < (await choice.locator('option').count()); index++) {
    await choice.selectOption({ index });
    const [, address, height] = /src="([^"]*)".*height="(\d+)"/.exec(await code.inputValue());
    found.push({ address: address.replaceAll('&amp;', '&'), height: Number(height) });
  }
  await page.keyboard.press('Escape');
  return found;
}

async function openEmbed(page, { address, height }) {
  await page.setViewportSize({ width: 700, height });
  await page.goto(address);
  const drawing = page.locator('[data-alone] svg[role="img"]:not(svg svg)').last();
  await expect(drawing).toBeVisible();
  await settled(page);
  return drawing;
}

test('every embed fits its frame and names its colours, and a slider that it shows acts on it', async ({
  page,
}) => {
  await page.goto(`#/explore?${quick}`);
  await expect(riskPlot(page)).toBeVisible();
  const all = await embeds(page);
  await goTo(page, 'Population');
  await page.getByRole('figure').first().waitFor();
  all.push(...(await embeds(page)));
  await goTo(page, 'Case studies');
  await page.getByRole('button', { name: 'Figure 3' }).click();
  await page.getByRole('figure').waitFor();
  all.push(...(await embeds(page)));
  expect(all.length).toBeGreaterThan(6);

  for (const embed of all) {
    const drawing = await openEmbed(page, embed);
    await expect(drawing).toBeInViewport({ ratio: 0.99 });
    await expect(drawing).toContainText(
      /embed=line-of-time/.test(embed.address) ? 'held out' : /personalized/i,
    );
    const slider = page.getByRole('slider');
    if (/#\/cases|embed=(genre-mix|line-of-time)/.test(embed.address)) await expect(slider).toHaveCount(0);
    // One user's held-out scores move only if their hits change rank.
    else if (!/embed=(held-out|facet-|win-tie-loss)/.test(embed.address)) {
      const before = await drawing.innerHTML();
      await slider.press('Home');
      await expect.poll(() => drawing.innerHTML()).not.toBe(before);
    }
  }
});

test('a pin and its note are in the embed of the case study alone, and an embed starts no reader', async ({
  page,
}) => {
  await page.goto(`#/cases?${quick}`);
  await page.getByRole('button', { name: /^Pin user/ }).click();
  await page.getByRole('textbox', { name: /^Title of/ }).fill('PRIVATE title');
  await page.getByRole('textbox', { name: /^Note of/ }).fill('PRIVATE note');
  const [{ address }] = await embeds(page);
  expect(address).toContain('PRIVATE+note');
  for (const view of ['Explore', 'Learn']) {
    await goTo(page, view);
    await page.getByRole('figure').first().waitFor();
    expect(JSON.stringify(await embeds(page))).not.toMatch(/PRIVATE|_cases/);
  }

  await page.goto('about:blank');
  await page.clock.install();
  await page.goto(address);
  await expect(page.locator('[data-alone]')).toContainText('PRIVATE note');
  await page.clock.runFor(5000);
  await settled(page);
  const kinds = page.workers().map((worker) => /(\w+)\.worker/.exec(worker.url())[1]);
  expect(new Set(kinds)).toEqual(new Set(['jobs']));
});

test('a dot of an embedded map opens its user in a tab, and the map stays', async ({ page, context }) => {
  await page.goto(`#/population?${quick}&embed=dominance-map`);
  await settled(page);
  const ring = page.locator('[data-alone] .ring');
  const { x, y, width, height } = await ring.boundingBox();
  const [tab] = await Promise.all([
    context.waitForEvent('page'),
    page.mouse.click(x + width / 2, y + height / 2),
  ]);
  await expect(tab).toHaveURL(/#\/explore\?(?!.*embed).*user=\d/);
  await expect(tab.getByRole('banner')).toBeVisible();
  await expect(page).toHaveURL(/#\/population.*embed=dominance-map/);
  await expect(ring.first()).toBeVisible();
});

test('the plot pans and zooms by pointer and key, and its link keeps the zoom', async ({ page }) => {
  await page.goto(`#/explore?${quick}`);
  const plot = riskPlot(page);
  const limits = async () =>
    (await plot.locator('[data-y-axis]').getAttribute('data-y-axis')).split(' ').map(Number);
  const span = async () => (await limits()).reduce((low, high) => high - low);
  await settled(page);
  const [home, whole] = [await limits(), await span()];
  const { x, y, width, height } = await plot.boundingBox();
  await page.mouse.move(x + width - 30, y + height - 120);
  await page.keyboard.down('Control');
  for (let notch = 0; notch < 3; notch++) await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect(page).toHaveURL(/_zoom=/);
  await expect.poll(span).toBeLessThan(0.6 * whole);

  for (let drag = 0; drag < 2; drag++) {
    const [[low], zoomed, address] = [await limits(), await span(), page.url()];
    await page.mouse.move(x + width - 30, y + height - 120);
    await page.mouse.down();
    await page.mouse.move(x + width - 30, y + height - 70, { steps: 3 });
    await page.mouse.up();
    await expect(page).not.toHaveURL(address);
    // The plot is its figure less 5.5 type sizes of margins.
    expect(((await limits())[0] - low) / zoomed).toBeCloseTo(50 / (height - 5.5 * 13), 1);
  }
  const [panned, pannedAddress] = [await limits(), page.url()];
  await page.keyboard.press('ArrowUp');
  await expect.poll(async () => (await limits())[0]).toBeGreaterThan(panned[0]);
  await expect(page).not.toHaveURL(pannedAddress);
  await page.goBack();
  await expect.poll(limits).toEqual(panned);
  await page.reload();
  await expect.poll(limits).toEqual(panned);
  expect(panned).not.toEqual(home);
});
