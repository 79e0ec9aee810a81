import { max, median } from 'd3';
import { goTo, withDataset } from '../page.js';
import { report, reportHeading, secondsSince } from '../report.js';

const answers = 40;

/** From the key press until the frame that shows its result has been painted. */
function timeAnswers() {
  globalThis.redraws = [];
  addEventListener('keydown', ({ timeStamp }) =>
    requestAnimationFrame(() =>
      setTimeout(() =>
        globalThis.redraws.push({
          time: performance.now() - timeStamp,
          shown: document.querySelectorAll('.answer-log li').length,
        }),
      ),
    ),
  );
}

/** How fast Try it and the Given-N experiment are in the page. */
export async function run({ browser, dataPath }) {
  console.log(reportHeading);

  await withDataset(browser, dataPath('ml-1m.zip'), 'MovieLens 1M', async (page) => {
    const start = performance.now();
    await goTo(page, 'Try it');
    await page.getByRole('heading', { name: 'Which do you prefer?' }).waitFor();
    report('ML-1M: Try it asks its first question', secondsSince(start), 's');
    await page.evaluate(timeAnswers);
    for (let answer = 1; answer <= answers; answer++) {
      await page.keyboard.press(answer % 3 ? 'ArrowLeft' : 'ArrowRight');
      await page.waitForTimeout(250);
    }
    const redraws = await page.evaluate(() => globalThis.redraws);
    if (redraws.length !== answers || redraws.some(({ shown }, index) => shown !== index + 1)) {
      throw new Error('A timed frame did not show its answer.');
    }
    report(
      `ML-1M: an answer redraws, median of ${answers}`,
      median(redraws, ({ time }) => time),
      'ms',
      100,
    );
    report(
      'ML-1M: an answer redraws, slowest',
      max(redraws, ({ time }) => time),
      'ms',
      100,
    );
  });

  await withDataset(browser, dataPath('ml-100k.zip'), 'MovieLens 100K', async (page) => {
    await page.getByRole('button', { name: 'Settings' }).click();
    const start = performance.now();
    await page.getByLabel('Preset').selectOption('kalloori');
    await page.keyboard.press('Escape');
    await goTo(page, 'Results');
    await page.getByRole('region', { name: 'Finding liked items' }).waitFor();
    report('ML-100K: the tables at Given-5 and Given-10', secondsSince(start), 's', 120);
    await page.locator('[data-figure="against-n"]').waitFor();
    report('ML-100K: those, and the curve against N', secondsSince(start), 's');
  });
}
