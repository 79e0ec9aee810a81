import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { max, median, sum } from 'd3';
import { goTo, rest, withPage } from '../page.js';
import { report, reportHeading, secondsSince } from '../report.js';
import { generate, withFolder } from '../synthetic.js';

const plot = '[data-figure="risk-plot"] svg[role="img"]';

/** Seconds from navigation to the demo's plot, and the gzipped size of the scripts that page and workers asked for by then. */
const load = (browser) =>
  withPage(browser, [], async (page, address) => {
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
    const size = sum(
      scripts,
      (path) => gzipSync(readFileSync(new URL(`../../dist/site${path}`, import.meta.url))).length,
    );
    return { seconds: (await drawn.jsonValue()) / 1000, kilobytes: size / 1000 };
  });

/** The largest peak of resident memory among the browser's tabs, workers included, in MB. It needs Linux. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]));
  return (max(peaks) * 1024) / 1e6;
}

/** From dropping a file on the demo's Explore view until its plot is drawn, and then until all work has ended. */
const open = (browser, path) =>
  withPage(browser, [], async (page, address) => {
    await page.goto(address);
    await page.locator('.chance .tally').waitFor();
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
    await rest(page);
    const longTasks = await page.evaluate(() => globalThis.longTasks);
    return {
      seconds,
      memory,
      longTasks: longTasks.length,
      longest: max(longTasks) ?? 0,
      allSeconds: secondsSince(start),
      allMemory: await peakMemory(browser),
    };
  });

async function repeat(count, measure) {
  const runs = [];
  while (runs.length < count) runs.push(await measure());
  return (name) => median(runs, (one) => one[name]);
}

/** Time and memory from loading the page, or dropping a file, to the first plot. */
export async function run({ browser, dataPath }) {
  console.log(reportHeading);
  const loaded = await repeat(5, () => load(browser));
  report('Page load to the demo’s plot', loaded('seconds'), 's', 1.5);
  report('JavaScript loaded by then, gzipped', loaded('kilobytes'), 'kB', 300);

  const small = await repeat(3, () => open(browser, dataPath('ml-100k.zip')));
  report('ML-100K dropped, to the first plot', small('seconds'), 's', 2);
  const large = await repeat(3, () => open(browser, dataPath('ml-1m.zip')));
  report('ML-1M dropped, to the first plot', large('seconds'), 's', 10);
  report('ML-1M, peak memory by then', large('memory'), 'MB', 500);
  report('ML-1M, until the models are tuned and the chance is known', large('allSeconds'), 's');
  report('ML-1M, peak memory by then', large('allMemory'), 'MB');
  report('ML-1M, main-thread tasks over 50 ms by then', large('longTasks'), 'tasks');
  report('ML-1M, the longest of them', large('longest'), 'ms', 50);

  const [million, ten] = await withFolder(async (folder) => [
    await open(browser, generate(join(folder, '1m.csv'), 6250, 3700, 1e6)),
    await open(browser, generate(join(folder, '10m.csv'), 62_500, 10_700, 1e7)),
  ]);
  report('1 million generated ratings, to the first plot', million.seconds, 's');
  report('10 million, to the first plot', ten.seconds, 's');
  report('10 million against 1 million', ten.seconds / million.seconds, '×', 15);
  report('10 million, peak memory until all work has ended', ten.allMemory, 'MB', 2000);
}
