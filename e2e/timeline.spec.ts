import { writeFileSync } from 'node:fs';
import { tinyLog } from '../src/testing/tinyLog';
import { bField, button, enter, region, riskPlot } from './support/controls';
import { csvFile } from './support/inventedRatings';
import { downloaded, drop, expect, goTo, quicken, settled, tangency, test } from './support/page';

const stamp = (time) => new Date(Date.UTC(2024, 0, 1) + time * 864e4).toISOString();
const log = csvFile('log.csv', [
  ['user', 'item', 'event', 'timestamp'],
  ...tinyLog({ users: 120, kinds: true }).map(({ user, item, kind, time }) => [
    user,
    item,
    kind,
    stamp(time),
  ]),
]);

async function open(page, view, settings?) {
  await page.goto('#/learn');
  await drop(page, log);
  await expect(page.locator('.shell_datasetName')).toContainText('log');
  await quicken(page, settings);
  await goTo(page, view);
}

const commandWith = async (page, info, exportSettings) => {
  const [data, settings] = ['log.csv', 'settings.json'].map((name) => info.outputPath(name));
  writeFileSync(data, log.bytes);
  writeFileSync(settings, await downloaded(page, exportSettings));
  return tangency('evaluate', data, '--settings', settings);
};

test('the cut is dragged, and the counts, slices, grids and the command follow it @main', async ({
  page,
}, info) => {
  await open(page, 'Results');
  await page.getByLabel('Split').selectOption('time');
  const cut = page.getByRole('slider', { name: 'The cut' });
  await expect(cut).toBeVisible();
  await settled(page);
  await cut.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await cut.boundingBox();
  await page.mouse.move(x + 0.8 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + height / 2, { steps: 3 });
  await expect(page).not.toHaveURL(/cutAt/);
  await page.mouse.up();
  await expect(page).toHaveURL(/cutAt=\d+/);
  await settled(page);

  const { users, cold, settings, tuning } = await commandWith(page, info, () =>
    button(page, 'The settings, for the command line').click(),
  );
  await expect(cut).toHaveAttribute('aria-valuenow', String(settings.cutAt));
  await expect(
    page.getByText(`${users - cold} returning users and ${cold} new users are scored`),
  ).toBeVisible();
  await button(page, 'How were the models tuned?').click();
  await page.getByText('All that was tried').click();
  const grids = await downloaded(page, () =>
    button(page.getByRole('group', { name: 'Export tuning' }), 'CSV').click(),
  );
  const { regularisation } = tuning.find(({ name }) => name === 'EASE').settings;
  expect(grids).toMatch(new RegExp(`\\nEASE,regularisation ${regularisation},[\\d.]+,yes\\n`));

  await goTo(page, 'Data');
  const slice = await downloaded(page, () => button(page, 'Export test').click());
  const times = slice
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => Number(line.split(',').at(-1)));
  expect(Math.min(...times) - settings.cutAt).toBeGreaterThanOrEqual(0);
  expect(Math.min(...times) - settings.cutAt).toBeLessThan(86_400);
});

test('the comparison over time is one chart, and a reload needs no worker', async ({ page }) => {
  await open(page, 'Results', { tune: 'false' });
  await settled(page);
  await button(page, 'Does it hold over time?').click();
  const chart = page.locator('[data-figure="over-time"] svg[role="img"]');
  await expect(chart).toContainText('Trending', { timeout: 100_000 });
  await settled(page);
  const drawn = await chart.getAttribute('aria-label');

  await page.addInitScript(() => {
    globalThis.jobs = [];
    const send = Reflect.get(Worker.prototype, 'postMessage');
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.type === 'APPLY') globalThis.jobs.push(message.argumentList[0].value);
      return send.call(this, message, ...rest);
    };
  });
  // The cache is written behind the page's back, so the first reload may come too soon.
  await expect(async () => {
    await page.reload();
    await expect(chart).toHaveAttribute('aria-label', drawn);
    expect(await page.evaluate(() => globalThis.jobs)).toEqual([]);
  }).toPass();
  await page.getByLabel('Split').selectOption('latest');
  await expect.poll(() => page.evaluate(() => globalThis.jobs)).toContain('split');
});

test('an export waits while its table is behind, and a changed protocol is no longer claimed', async ({
  page,
}, info) => {
  await open(page, 'Papers', { tune: 'false' });
  const reproduce = button(page, 'Reproduce Zhang et al.');
  await reproduce.click();
  const table = region(page, 'Reranking and switching');
  await expect(button(table, 'LaTeX').first()).toBeEnabled();
  await settled(page);
  const slider = await page.getByRole('slider', { name: 'Risk aversion b' }).boundingBox();
  const means = () =>
    table
      .getByRole('row', { name: /^Opt-/ })
      .locator('td.results_chosen')
      .evaluateAll((cells) => cells.map((cell) => cell.textContent.slice(0, 6)));
  const before = await means();
  await page.mouse.move(slider.x + 5, slider.y + slider.height / 2);
  await page.mouse.down();
  await expect(button(table, 'LaTeX').first()).toBeDisabled();
  await expect.poll(means).not.toEqual(before);
  const ahead = await means();
  await page.mouse.up();
  await expect(button(table, 'LaTeX').first()).toBeEnabled();
  expect(await means()).toEqual(ahead);
  await enter(bField(page), '7');
  await expect(table).toContainText('At b = 7');
  expect(await downloaded(page, () => button(table, 'LaTeX').first().click())).toMatch(
    /against BPR \\\\[^]*At b = 7/,
  );

  const chooseSplit = async (split) => {
    await button(page, 'Settings').click();
    await page.getByRole('dialog').getByLabel('Split').selectOption(split);
    await page.keyboard.press('Escape');
  };
  await chooseSplit('latest');
  await expect(page.getByText('no longer the protocol of Zhang et al.')).toBeVisible();
  await expect(reproduce).toHaveAttribute('aria-pressed', 'false');
  await reproduce.click();
  await expect(page).toHaveURL(/split=random/);

  await button(page, 'With your settings').click();
  await chooseSplit('given');
  await settled(page);
  const { rows } = await commandWith(page, info, () =>
    button(page, 'The settings, for the command line').click(),
  );
  expect(rows.map(({ name }) => name)).toContain('Opt-Quad');
});

test('cancelled work stays stopped in another view, until it is resumed', async ({ page }) => {
  await page.goto('#/explore?v=3&model=bpr&bpr.epochs=2000&bpr.factors=512');
  await expect(page.getByRole('main').getByRole('progressbar', { name: /BPR/ })).toBeVisible();
  await button(page.getByRole('main'), 'Cancel').click();
  await goTo(page, 'Population');
  await expect(page.getByRole('main').getByRole('status')).toContainText('Cancelled');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(riskPlot(page)).toHaveCount(0);
  await button(page, 'Resume').click();
  await expect(page.getByRole('main').getByRole('progressbar', { name: /BPR/ })).toBeVisible();
});
