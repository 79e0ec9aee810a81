import { max, median } from 'd3';
import { checkouts } from '../checkouts.js';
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
          shown: document.querySelectorAll('.try_answerLog li').length,
        }),
      ),
    ),
  );
}

/** How fast Try it and the Given-N experiment are in the page. */
export async function run({ browser, dataPath }) {
  console.log(reportHeading);

  async function firstQuestion(page) {
    const start = performance.now();
    await goTo(page, 'Try it');
    await page.getByRole('heading', { name: 'Which do you prefer?' }).waitFor();
    return secondsSince(start);
  }
  const onMillion = (work, checkout) =>
    withDataset(browser, dataPath('ml-1m.zip'), 'MovieLens 1M', work, checkout);
  const base = checkouts[1] && (await onMillion(firstQuestion, checkouts[1]));

  await onMillion(async (page) => {
    report('ML-1M: Try it asks its first question', 's', await firstQuestion(page), base);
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
      'ms',
      median(redraws, ({ time }) => time),
    );
    report(
      'ML-1M: an answer redraws, slowest',
      'ms',
      max(redraws, ({ time }) => time),
    );
  });

  await withDataset(browser, dataPath('ml-100k.zip'), 'MovieLens 100K', async (page) => {
    await page.getByRole('button', { name: 'Settings' }).click();
    const start = performance.now();
    await page.getByLabel('Preset').selectOption('kalloori');
    await page.keyboard.press('Escape');
    await goTo(page, 'Papers');
    await page.getByRole('region', { name: 'Finding liked items' }).waitFor();
    report('ML-100K: the tables at Given-5 and Given-10', 's', secondsSince(start));
    await page.locator('[data-figure="against-n"]').waitFor();
    report('ML-100K: those, and the curve against N', 's', secondsSince(start));
  });
}
