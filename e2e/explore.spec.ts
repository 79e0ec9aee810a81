import { servedTitles } from './support/controls';
import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { noRealData, realData } from '../src/testing/realData';
import { bField, button, dragB, enter, messages, region, riskPlot, userField } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, settled, tangency, test } from './support/page';

const headline = (page) => region(page, 'Verdict').getByRole('heading');

/** Records the name of every job that the page sends to a worker. */
const recordJobs = (page) =>
  page.addInitScript(() => {
    globalThis.jobs = [];
    const post = Reflect.get(Worker.prototype, 'postMessage');
    Worker.prototype.postMessage = function (message, transfer) {
      globalThis.jobs.push(message.argumentList?.[0]?.value);
      post.call(this, message, transfer);
    };
  });

test('MovieLens 100K gives user 82 the command’s numbers at every b, with no retraining', async ({
  page,
}) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  const zip = realData('ml-100k.zip');
  await recordJobs(page);
  await page.goto('#/learn');
  await drop(page, zip);
  await expect(page.locator('.shell_datasetName')).toHaveText('MovieLens 100K');
  await button(page, 'Explore').click();
  await enter(userField(page), '82');
  await expect(page.getByText('age 50, M, programmer')).toBeVisible();
  await expect(headline(page)).toBeVisible({ timeout: 100_000 });
  await settled(page);
  const printed = (...flags) => {
    const { b, served, mixes } = tangency('case', zip, '--user', '82', ...flags);
    return [b, served.items.map((id) => mixes.titles[mixes.items.indexOf(id)])];
  };
  const shown = async () => [Number(await bField(page).inputValue()), await servedTitles(page)];
  const usual = await shown();
  expect(usual).toEqual(printed());

  const trainings = () =>
    page.evaluate(() => globalThis.jobs.filter((name) => /^(source|hitModel|mixes)/.test(name)).length);
  const before = await trainings();
  await dragB(page, 0.85);
  await settled(page);
  const [b] = await shown();
  await expect(page).toHaveURL(new RegExp(`user=82&b=${b}&`));
  expect(await shown()).toEqual(printed('--b', String(b)));
  expect(await servedTitles(page)).not.toEqual(usual[1]);
  await dragB(page, 1);
  await expect(headline(page)).toHaveText('Serve the popular list');
  expect([before > 0, await trainings()]).toEqual([true, before]);

  await drop(page, { name: 'cut.zip', bytes: readFileSync(zip).subarray(0, 1e6) });
  await expect(messages(page)).toContainText(/cut\.zip.*cut off/);
  await expect(page.locator('.shell_datasetName')).toHaveText('MovieLens 100K');
});

test('the demo opens on one verdict that fits a small screen, with a tour and terms that explain themselves @main', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('');
  const [opening, verdict] = ['About Tangency', 'Verdict'].map((name) => region(page, name));
  await expect(page.locator('.shell_datasetName')).toContainText('synthetic');
  await expect(verdict).toContainText(
    /^Personalize [2-4] of 5.*Expect [\d.]+ more hits.*The chance of fewer is .* random 4:1 split · b = /,
  );
  for (const part of [
    opening,
    riskPlot(page),
    verdict,
    page.getByRole('list', { name: 'Served list' }),
    bField(page),
  ])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('group', { name: 'Switch rule' })).toHaveCount(0);

  await button(page, 'How to read this').click();
  const tour = region(page, 'How to read this');
  await expect(riskPlot(page).locator('[opacity^="0"]').first()).toBeAttached();
  for (const step of [1, 2, 3, 4, 5]) {
    await expect(tour).toContainText(`${step} of 5`);
    await page.keyboard.press('Enter');
  }
  await expect(tour).toHaveCount(0);

  await button(page, 'Dismiss this line').click();
  await verdict
    .getByRole('term')
    .filter({ hasText: /^chance of fewer$/ })
    .focus();
  await expect(verdict).toContainText('Results checks it');
  await button(page, 'See the lesson').click();
  await expect(page.getByRole('heading', { name: 'Tracking error' }).first()).toBeVisible();
  await expect(page).toHaveURL(/#\/learn/);
  await page.goBack();
  await page.reload();
  await expect(riskPlot(page)).toBeVisible();
  await expect(opening).toHaveCount(0);
});

test('until the verdict is in, the plot is provisional, and has no headline and no export', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage');
    const released = new Promise((resolve) => (globalThis.release = resolve));
    Worker.prototype.postMessage = function (message, transfer) {
      if (message.argumentList?.[0]?.value !== 'compare') return post.call(this, message, transfer);
      void released.then(() => post.call(this, message, transfer));
    };
  });
  await page.goto('');
  const verdict = region(page, 'Verdict');
  await expect(verdict).toContainText('provisional');
  await expect(riskPlot(page)).toBeVisible();
  await expect(headline(page)).toHaveCount(0);
  await button(page, 'Export: Reward and risk').click();
  await expect(button(page, 'SVG')).toBeDisabled();
  await page.keyboard.press('Escape');
  await page.evaluate(() => globalThis.release());
  await expect(verdict).toContainText('chosen on validation data');
  // The draft's example gives way if the final plan does not mix their list.
  const user = await userField(page).inputValue();
  await expect(page).toHaveURL(new RegExp(`user=${user}&data=`));
});

test('a list is chosen at its heading, Zhang’s method is one click away, and each case leads to an example', async ({
  page,
}) => {
  await page.goto('#/explore?v=3&tune=false&bpr.epochs=20');
  await expect(riskPlot(page)).toContainText('extra hits');
  await settled(page);
  const user = await userField(page).inputValue();
  await button(page, 'As in Zhang et al.').click();
  await page.getByLabel('Model of the personalized list').selectOption('bpr');
  await expect(riskPlot(page)).toContainText('expected rating');
  await expect(page.getByRole('main')).toContainText(
    /BPR against POP.*dominance \(Dom\).*Over all users, Dom /,
  );
  await expect(page.getByRole('group', { name: 'Switch rule' }).getByRole('button')).toHaveCount(5);
  await expect(userField(page)).toHaveValue(user);
  for (const [name, words] of [
    ['Popular dominates', /popular list offers more reward.* at less risk/],
    ['Personalized riskier', /personalized list offers more reward.* more risk/],
    ['Popular riskier', /popular list offers more reward.* more risk/],
    ['Personalized dominates', /personalized list offers more reward.* at less risk/],
  ]) {
    const choice = region(page, 'The four cases').getByRole('button', { name });
    await choice.click();
    await expect(choice).toHaveAttribute('aria-current', 'true');
    await expect(region(page, 'Verdict')).toContainText(words);
  }
});

test('b follows a dragged optimum, a click on a strip and the keys; the axes hold still', async ({
  page,
}) => {
  await page.goto('#/explore?preset=zhang&bpr.epochs=10');
  await expect(riskPlot(page)).toBeVisible();
  await settled(page);
  const b = async () => Number(await bField(page).inputValue());
  const ticks = () =>
    riskPlot(page)
      .locator('text', { hasText: /^[\d.]+$/ })
      .evaluateAll((all) => all.map((text) => text.textContent).filter((text) => text.includes('.')));
  const [start, axes] = [await b(), await ticks()];

  const ring = await riskPlot(page).locator('[data-optimum]').first().boundingBox();
  await page.mouse.move(ring.x + ring.width / 2, ring.y + ring.height / 2);
  await page.mouse.down();
  await page.mouse.move(ring.x + 60, ring.y - 40, { steps: 5 });
  await page.mouse.up();
  await expect.poll(b).toBeLessThan(start);

  await page.locator('.scrubbed').scrollIntoViewIfNeeded();
  const strips = await page.locator('.scrubbed').boundingBox();
  await page.mouse.click(strips.x + 0.95 * strips.width, strips.y + 60);
  await expect.poll(b).toBeGreaterThan(20 * start);
  const clicked = await b();
  await page.getByRole('slider', { name: 'Risk aversion b' }).press('ArrowLeft');
  await expect.poll(b).toBeLessThan(clicked);
  expect([axes.length > 4, await ticks()]).toEqual([true, axes]);
});

test('a file that is no dataset, a cut-off zip or a diverging model gets a message, and the work stays', async ({
  page,
}) => {
  await page.goto('#/explore?preset=zhang&bpr.epochs=10');
  await expect(riskPlot(page)).toBeVisible();
  const zip = zipSync({ 'ratings.csv': Buffer.from(csvFile('', inventedRatings).bytes) });
  await drop(page, { name: 'cut.zip', bytes: zip.subarray(0, 300) });
  await expect(messages(page)).toContainText(/cut\.zip.*cut off/);
  await drop(page, { name: 'picture.png', bytes: readFileSync('docs/pictures/explore.png') });
  await expect(messages(page)).toContainText(/picture\.png/);
  await expect(page.locator('.shell_datasetName')).toContainText('Demo films');

  await page.goto('#/explore?bpr.rate=1000000');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/diverged at epoch \d/i);
  await button(page, 'Go back to the default settings').click();
  await expect(riskPlot(page)).toBeVisible();
});

test('long training shows its stage, can be cancelled, and gives way to new settings', async ({ page }) => {
  await page.goto('#/explore?bpr.epochs=2000&bpr.factors=512');
  const main = page.getByRole('main');
  await expect(main.getByRole('progressbar', { name: 'Training BPR' })).toBeVisible();
  await button(main, 'Cancel').click();
  await expect(main.getByRole('status')).toContainText('Cancelled');
  await expect.poll(() => page.workers().filter((worker) => worker.url().includes('jobs'))).toHaveLength(0);
  await button(page, 'Resume').click();
  await expect(main.getByRole('progressbar', { name: 'Training BPR' })).toBeVisible();
  await button(page, 'Settings').click();
  await page.getByLabel('Personal model').selectOption('itemknn');
  await page.keyboard.press('Escape');
  await expect(region(page, 'Verdict')).toContainText('ItemKNN against POP');
});

test('a what-if follows the history slider, travels in a link and a pin, and ends at the plan’s list', async ({
  page,
}) => {
  await page.goto('#/explore');
  await expect(headline(page)).toContainText('Personalize', { timeout: 60_000 });
  await settled(page);
  const [real, verdict] = [await servedTitles(page), region(page, 'Verdict')];
  const slider = page.getByRole('slider', { name: 'What if it were shorter?' });
  await slider.press('Home');
  await expect(verdict).toContainText(/Serve the popular list.*What if: no history/);

  await button(page, 'History and misses').click();
  await enter(page.getByRole('combobox', { name: 'An item to add' }), real[0]);
  await slider.fill('6');
  await page
    .getByRole('button', { name: /^Strike out/ })
    .last()
    .click();
  const words = 'What if: only the first 6 events, 1 event struck out and 1 like added';
  await expect(verdict).toContainText(words);
  const imagined = await servedTitles(page);
  expect(imagined).not.toContain(real[0]);
  await expect(page).toHaveURL(/struck/);
  await page.reload();
  await expect(verdict).toContainText(words, { timeout: 60_000 });
  expect(await servedTitles(page)).toEqual(imagined);

  await button(page, 'Pin').click();
  await button(page, 'End the what-if').click();
  await expect.poll(() => servedTitles(page)).toEqual(real);
  await button(page, 'Compare three lengths').click();
  await expect(page.locator('[data-figure="case-study"]')).toContainText(
    /\(a\).*What if: only the first.*\(b\).*What if: only the first.*\(c\)/,
  );
  await region(page, 'Set aside').getByRole('button', { name: /^User/ }).click();
  await expect(verdict).toContainText(words);
});

test('the portrait leads to a user, whose events are dated and of their kinds', async ({ page }) => {
  await page.goto('#/data');
  await page.getByRole('button', { name: /^Demo shop/ }).click();
  await expect(page.getByRole('figure', { name: 'Later hits' })).toBeVisible();
  await button(page, 'Users by events').click();
  const heaviest = page.getByRole('table', { name: 'Users' }).getByRole('button').first();
  const id = await heaviest.textContent();
  await heaviest.click();
  await expect(userField(page)).toHaveValue(id, { timeout: 60_000 });
  await expect(page.locator('[data-figure="line-of-time"]')).toContainText(/purchase.*learned from/);
});
