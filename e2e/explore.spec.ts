import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { noRealData, realData } from '../src/testing/realData';
import { bField, button, dragB, enter, messages, region, riskPlot, userField } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, settled, tangency, test } from './support/page';

/** Both lists as titles with weights, the verdict, and how many users in ten its chance stands for. */
async function shown(page) {
  const rows = (name) =>
    region(page, `${name} list`)
      .getByRole('listitem')
      .evaluateAll((all) =>
        all.map((row) => [row.querySelector('.clip').textContent, row.querySelector('.weight').textContent]),
      );
  const verdict = await region(page, 'Verdict').getByRole('heading').getAttribute('class');
  return {
    lists: [await rows('Personalized'), await rows('Popular')],
    verdict,
    inTen: await page.locator(`.tally [fill*="${verdict}"]`).count(),
  };
}

/** The same, from `tangency case`. */
const printed = ({ personalized, popular, verdict, chance }) => ({
  lists: [personalized, popular].map(({ items, titles, weights, ranking }) =>
    ranking
      .map((id) => items.indexOf(id))
      .map((k) => [
        titles[k],
        weights[k]
          .toFixed(Math.abs(weights[k]) < 9.995 ? 2 : 0)
          .replace(/^-(?=.*[1-9])/, '−')
          .replace('-', ''),
      ]),
  ),
  verdict,
  inTen: Math.round(10 * (verdict === 'popular' ? 1 - chance : chance)),
});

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
  await expect(page.locator('.dataset-name')).toHaveText('MovieLens 100K');
  await button(page, 'Explore').click();
  await enter(userField(page), '82');
  await expect(page.getByText('age 50, M, programmer')).toBeVisible();
  await expect(page.locator('.tally')).toBeVisible({ timeout: 100_000 });
  await settled(page);
  const atDefault = await shown(page);
  const usual = tangency('case', zip, '--user', '82');
  expect([atDefault, Number(await bField(page).inputValue())]).toEqual([printed(usual), usual.b]);
  expect(atDefault.lists[0][0][0]).toMatch(/ \(19\d\d\)$/);

  const trainings = () =>
    page.evaluate(
      () => globalThis.jobs.filter((name) => /^(recommend|pmf|portfolios|scoreGrid)/.test(name)).length,
    );
  const before = await trainings();
  await dragB(page, 0.95);
  await settled(page);
  const b = await bField(page).inputValue();
  await expect(page).toHaveURL(new RegExp(`user=82&b=${b}&`));
  const cautious = await shown(page);
  expect(cautious).toEqual(printed(tangency('case', zip, '--user', '82', '--b', b)));
  expect(cautious.lists[0][0][0]).not.toEqual(atDefault.lists[0][0][0]);
  expect([atDefault.verdict, cautious.verdict]).toEqual(['personalized', 'popular']);
  expect([before > 0, await trainings()]).toEqual([true, before]);

  await drop(page, { name: 'cut.zip', bytes: readFileSync(zip).subarray(0, 1e6) });
  await expect(messages(page)).toContainText(/cut\.zip.*cut off/);
  await expect(page.locator('.dataset-name')).toHaveText('MovieLens 100K');
});

test('the demo opens on one verdict that fits a small screen, with a tour and terms that explain themselves @main', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('');
  const [opening, verdict] = ['About Tangency', 'Verdict'].map((name) => region(page, name));
  await expect(page.locator('.dataset-name')).toContainText('synthetic');
  await expect(verdict).toContainText(
    / users like this one, .* ties aside\.EASE against POP · random 4:1 split · b = /,
  );
  for (const part of [opening, riskPlot(page), verdict, region(page, 'Popular list'), bField(page)])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('group', { name: 'Switch rule' })).toHaveCount(0);

  await button(page, 'Show me how to read this').click();
  const tour = region(page, 'How to read this');
  await expect(riskPlot(page).locator('[data-optimum="0"]')).toHaveAttribute('opacity', /^0/);
  for (const step of [1, 2, 3, 4, 5]) {
    await expect(tour).toContainText(`${step} of 5`);
    await page.keyboard.press('Enter');
  }
  await expect(tour).toHaveCount(0);

  await button(page, 'Dismiss this line').click();
  await verdict
    .getByRole('term')
    .filter({ hasText: /^risk$/ })
    .focus();
  await expect(verdict).toContainText('as likely to hit as to miss');
  await button(page, 'See the lesson').click();
  await expect(page.getByRole('heading', { name: 'Reward and risk' }).first()).toBeVisible();
  await expect(page).toHaveURL(/#\/learn/);
  await page.goBack();
  await page.reload();
  await expect(riskPlot(page)).toBeVisible();
  await expect(opening).toHaveCount(0);
});

test('an untuned plot stands in while a model is tuned, and is neither dimmed nor linked to', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage');
    const released = new Promise((resolve) => (globalThis.release = resolve));
    Worker.prototype.postMessage = function (message, transfer) {
      if (message.argumentList?.[0]?.value !== 'scoreGrid') return post.call(this, message, transfer);
      void released.then(() => post.call(this, message, transfer));
    };
  });
  await page.goto('');
  const verdict = region(page, 'Verdict');
  await expect(verdict).toContainText('not yet tuned');
  await expect(page.locator('.result[aria-busy="true"]')).toHaveCount(0);
  expect(page.url()).not.toMatch(/[?&]b=/);
  const user = await userField(page).inputValue();
  await page.evaluate(() => globalThis.release());
  await expect(verdict).toContainText('chosen on validation data');
  await expect(page).toHaveURL(new RegExp(`user=${user}&b=`));
});

test('a list is chosen at its heading, Zhang’s method is one click away, and each case leads to an example', async ({
  page,
}) => {
  await page.goto('#/explore?v=2&tune=false&bpr.epochs=20');
  await expect(riskPlot(page)).toContainText('chance of a hit');
  const user = await userField(page).inputValue();
  await page.getByLabel('Model of the personalized list').selectOption('bpr');
  await button(page, 'As in Zhang et al.').click();
  await expect(riskPlot(page)).toContainText('expected rating');
  await expect(region(page, 'Verdict')).toContainText(
    /dominance \(Dom\).*Over all users, Dom .*BPR against POP/,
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

  await page.locator('.strips').scrollIntoViewIfNeeded();
  const strips = await page.locator('.strips').boundingBox();
  await page.mouse.click(strips.x + 0.95 * strips.width, strips.y + 60);
  await expect.poll(b).toBeGreaterThan(20 * start);
  const clicked = await b();
  await page.getByRole('slider', { name: 'Risk aversion b' }).press('ArrowLeft');
  await expect.poll(b).toBeLessThan(clicked);
  expect([axes.length > 4, await ticks()]).toEqual([true, axes]);
});

test('on the learned estimator the user stays, and Blend takes items at least as likely as either list’s', async ({
  page,
}) => {
  await page.goto('#/explore?bpr.epochs=10&ials.iterations=2');
  await expect(riskPlot(page)).toBeVisible();
  await settled(page);
  const user = await userField(page).inputValue();
  await button(page, 'Settings').click();
  await page.getByLabel('Estimator').selectOption('learned');
  await page.keyboard.press('Escape');
  await expect(riskPlot(page)).toContainText(/chance of a hit/);
  await expect(region(page, 'Blend list').getByRole('listitem')).toHaveCount(5);
  await expect(userField(page)).toHaveValue(user);
  await enter(bField(page), '0.000001');
  await button(page, 'Numbers: Reward and risk').click();
  const rows = await page
    .getByRole('dialog')
    .getByRole('row')
    .evaluateAll((all) => all.map(({ cells }) => [...cells].map((cell) => cell.textContent)));
  const reward = rows[0].findIndex((name) => name.includes('μ'));
  const total = (list) =>
    rows.filter(([name]) => name === list).reduce((sum, row) => sum + Number(row[reward]), 0);
  expect(total('Blend')).toBeGreaterThanOrEqual(Math.max(total('Personalized'), total('Popular')));
  expect(total('Popular')).toBeGreaterThan(0);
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
  await expect(page.locator('.dataset-name')).toContainText('Demo films');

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
