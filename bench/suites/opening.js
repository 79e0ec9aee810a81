import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { max, median, sum } from 'd3';
import { checkouts } from '../checkouts.js';
import { goTo, rest, withPage } from '../page.js';
import { report, reportHeading, secondsSince } from '../report.js';
import { generate, withFolder } from '../synthetic.js';

const plot = ':is([data-figure="risk-plot"], [data-plate="risk-plot"]) svg[role="img"]';

/** Seconds from navigation to the demo's plot, and the gzipped size of the scripts that page and workers asked for by then. */
const load = (browser, checkout) =>
  withPage(
    browser,
    [],
    async (page, address) => {
      const scripts = new Set();
      page.on(
        'request',
        (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname),
      );
      await page.goto(address, { waitUntil: 'commit' });
      const drawn = await page.waitForFunction(
        (plot) => document.querySelector(plot) && performance.now(),
        plot,
      );
      const size = sum(scripts, (path) => gzipSync(readFileSync(join(checkout, 'dist/site', path))).length);
      return { seconds: (await drawn.jsonValue()) / 1000, kilobytes: size / 1000 };
    },
    checkout,
  );

/** The largest peak of resident memory among the browser's tabs, workers included, in MB. It needs Linux. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]));
  return (max(peaks) * 1024) / 1e6;
}

/** Opens Results, and waits for its table of models. */
async function reachAdvice(page) {
  await goTo(page, 'Results');
  await page.locator('.means-table').first().waitFor();
}

/** From dropping a file on the demo's Explore view to its plot; if `onward`, also to the advice, and both again after a reload. */
const open = (browser, checkout, path, onward) =>
  withPage(
    browser,
    [],
    async (page, address) => {
      await page.goto(address);
      await page.locator(plot).first().waitFor();
      await rest(page);
      await page.evaluate(() => {
        globalThis.longTasks = [];
        new PerformanceObserver((list) =>
          globalThis.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
        ).observe({ type: 'longtask' });
      });
      const tools = await page.context().newCDPSession(page);
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      const start = performance.now();
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await tools.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
      await page.waitForFunction(
        () => !document.querySelector('.dataset-name .badge') && document.querySelector('.dataset-name'),
      );
      // A file that is not a published dataset opens on its preview.
      if (!page.url().includes('#/explore')) await goTo(page, 'Explore');
      await page.waitForFunction((plot) => document.querySelector(plot), plot);
      const [seconds, memory] = [secondsSince(start), await peakMemory(browser)];
      if (!onward) return { seconds, memory };
      await reachAdvice(page);
      const [advice, allMemory] = [secondsSince(start), await peakMemory(browser)];
      const longTasks = await page.evaluate(() => globalThis.longTasks);
      await rest(page);
      await goTo(page, 'Explore');
      await rest(page);
      // Results are written to the cache behind the page's back.
      await page.waitForTimeout(3000);
      const again = performance.now();
      await page.reload();
      await page.waitForFunction((plot) => document.querySelector(plot), plot);
      const reloadPlot = secondsSince(again);
      await reachAdvice(page);
      const reloadAdvice = secondsSince(again);
      return {
        seconds,
        memory,
        advice,
        allMemory,
        longTasks: longTasks.length,
        longest: max(longTasks) ?? 0,
        reloadPlot,
        reloadAdvice,
      };
    },
    checkout,
  );

/** Times the checkouts in turn, and gives a way to print the medians of one of their figures. */
async function repeat(count, measure, timed = checkouts) {
  const runs = timed.map(() => []);
  while (runs[0].length < count)
    for (const [k, checkout] of timed.entries()) runs[k].push(await measure(checkout));
  return (work, name, unit) => report(work, unit, ...runs.map((own) => median(own, (one) => one[name])));
}

/** Time and memory from loading the page, or dropping a file, to the first plot and to the advice. */
export async function run({ browser, dataPath }) {
  console.log(reportHeading);
  const loaded = await repeat(5, (checkout) => load(browser, checkout));
  loaded('Page load to the demo’s plot', 'seconds', 's');
  loaded('JavaScript loaded by then, gzipped', 'kilobytes', 'kB');

  const small = await repeat(3, (checkout) => open(browser, checkout, dataPath('ml-100k.zip')));
  small('ML-100K dropped, to the first plot', 'seconds', 's');
  const large = await repeat(1, (checkout) => open(browser, checkout, dataPath('ml-1m.zip'), true));
  large('ML-1M dropped, to the first plot', 'seconds', 's');
  large('Peak memory by then', 'memory', 'MB');
  large('ML-1M dropped, to the advice', 'advice', 's');
  large('Peak memory by then', 'allMemory', 'MB');
  large('Main-thread tasks over 50 ms by then', 'longTasks', 'tasks');
  large('The longest of them', 'longest', 'ms');
  large('ML-1M reloaded, to the plot', 'reloadPlot', 's');
  large('ML-1M reloaded, to the advice', 'reloadAdvice', 's');

  await withFolder(async (folder) => {
    for (const [name, ...shape] of [
      ['1 million', 6250, 3700, 1e6],
      ['10 million', 62_500, 10_700, 1e7],
    ]) {
      const path = generate(join(folder, 'ratings.csv'), ...shape);
      const generated = await repeat(1, (checkout) => open(browser, checkout, path), checkouts.slice(0, 1));
      generated(`${name} generated ratings, to the first plot`, 'seconds', 's');
      generated('Peak memory by then', 'memory', 'MB');
    }
  });
}
