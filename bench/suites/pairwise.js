import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { max, median } from 'd3';

const command = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const answers = 40;

/** Runs `work` on the built page, once it has opened a dataset and come to rest. */
async function withDataset(browser, path, name, work) {
  const server = spawn(process.execPath, [command, path, '--port', '0', '--no-open']);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(600_000);
  try {
    const [greeting] = await once(server.stdout, 'data');
    await page.goto(/http\S+/.exec(greeting)[0]);
    await page.getByRole('banner').getByText(name).waitFor();
    await page.waitForFunction(() => !document.querySelector('[aria-busy="true"], .progress'));
    await work(page);
  } finally {
    await page.close();
    server.kill();
  }
}

const goTo = (page, view) => page.getByRole('navigation').getByRole('button', { name: view }).click();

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

function report(work, value, unit, target) {
  const verdict = target ? `≤ ${target} ${unit}: ${value <= target ? 'met' : 'missed'}` : '';
  console.log(`| ${work} | ${value.toFixed(0)} ${unit} | ${verdict} |`);
}

const secondsSince = (start) => (performance.now() - start) / 1000;

/** How fast Try it and the Given-N experiment are in the page. */
export async function run({ browser, dataPath }) {
  if (!existsSync(command)) throw new Error('Run `npm run build` first.');
  console.log('| Work | Time | Target |\n| --- | --: | --- |');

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
    await page.locator('[data-plate="against-n"]').waitFor();
    report('ML-100K: those, and the curve against N', secondsSince(start), 's');
  });
}
