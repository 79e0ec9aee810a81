import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { max, sum } from 'd3';
import { appearing, plot, printTimes, repeat, startClock, timeDrop } from '../drop.js';
import { goTo, rest, withPage } from '../page.js';
import { reportHeading } from '../report.js';
import { studies } from '../studies.js';
import { withFolder } from '../synthetic.js';

/** Runs in the page: notes when the plot first stands in it. */
function watchFor(plot) {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(plot)) return;
    globalThis.drawn = performance.now();
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
}

/** Seconds from navigation to the demo's plot, and the gzipped kB of the scripts that page and workers asked for by then, and in all. */
const load = (browser, checkout) =>
  withPage(
    browser,
    [],
    async (page, address) => {
      const scripts = [];
      page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request));
      await page.addInitScript(watchFor, plot);
      await page.goto(address, { waitUntil: 'commit' });
      await appearing(page, plot);
      await rest(page);
      // Some scripts are fetched only once the page has been idle.
      await page.waitForTimeout(3000);
      const [origin, drawn] = await page.evaluate(() => [performance.timeOrigin, globalThis.drawn]);
      const kilobytes = (requests) =>
        sum(
          new Set(requests.map((request) => new URL(request.url()).pathname)),
          (path) => gzipSync(readFileSync(join(checkout, 'dist/site', path))).length / 1000,
        );
      const early = scripts.filter((request) => request.timing().startTime < origin + drawn);
      return { seconds: drawn / 1000, first: kilobytes(early), all: kilobytes(scripts) };
    },
    checkout,
  );

/** Opens Results, and waits for the advice. */
async function reachAdvice(page) {
  await goTo(page, 'Results');
  await appearing(page, '[aria-label="The answer"] h2');
}

/** From the first plot to the advice, and then to both again after a reload. */
async function adviceAndReload(page, clock, readLongTasks) {
  await reachAdvice(page);
  const advice = await clock();
  const longTasks = await readLongTasks();
  await rest(page);
  await goTo(page, 'Explore');
  await rest(page);
  // Results are written to the cache behind the page's back.
  await page.waitForTimeout(3000);
  const again = await startClock(page.context().browser());
  await page.reload({ waitUntil: 'commit' });
  await appearing(page, plot);

  await reachAdvice(page);
  return { advice, longTasks, adviceAgain: await again() };
}

/** Time and memory from loading the page, or dropping a file, to the first plot and to the advice. */
export async function run({ browser, dataPath }) {
  console.log(reportHeading);
  const loaded = await repeat(5, (checkout) => load(browser, checkout));
  loaded('Page load to the demo’s plot', 's', ({ seconds }) => seconds);
  loaded('JavaScript asked for by then, gzipped', 'kB', ({ first }) => first);
  loaded('And once Explore is at rest', 'kB', ({ all }) => all);

  await withFolder(async (folder) => {
    for (const [name, path] of studies(dataPath, folder)) {
      const dropped = await repeat(1, (checkout) => timeDrop(browser, checkout, path, adviceAndReload));
      printTimes(dropped, `${name} dropped, to the first plot`, 'plot');
      dropped('Peak memory by then', 'MB', (one) => one.plot.memory);
      printTimes(dropped, 'To the advice', 'advice');
      dropped('The longest main-thread task by then', 'ms', ({ longTasks }) => max(longTasks) ?? 0);
      dropped('Reloaded, to the advice', 's', ({ adviceAgain }) => adviceAgain.seconds);
    }
  });
}
