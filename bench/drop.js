import { readFileSync } from 'node:fs';
import { max, median, sum } from 'd3';
import { checkouts } from './checkouts.js';
import { goTo, rest, watchLongTasks, withPage } from './page.js';
import { report, secondsSince } from './report.js';

export const plot = '[data-figure="risk-plot"] svg[role="img"]';

/** Looks in every frame, where a locator would look ever more rarely. */
export const appearing = (page, selector) =>
  page.waitForFunction((selector) => document.querySelector(selector), selector);

/** Starts a clock. A reading also gives the browser's processor seconds, and its largest tab's peak memory in MB, which needs Linux. */
export async function startClock(browser) {
  const session = await browser.newBrowserCDPSession();
  const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
  const start = performance.now();
  return async () => {
    const [seconds, now] = [secondsSince(start), await processes()];
    const peaks = now
      .filter(({ type }) => type === 'renderer')
      .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]));
    const processor = sum(now, ({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0));
    return { seconds, processor, memory: (max(peaks) * 1024) / 1e6 };
  };
}

/** Drops a file on the demo's Explore view, and reads the clock at its plot. `onward` may go on from there. */
export const timeDrop = (browser, checkout, path, onward) =>
  withPage(
    browser,
    [],
    async (page, address) => {
      await page.goto(address);
      await appearing(page, plot);
      await rest(page);
      // The offline copy is made a few seconds into the first visit, and is no part of opening a file.
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      const longTasks = await watchLongTasks(page);
      const tools = await page.context().newCDPSession(page);
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      const clock = await startClock(browser);
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await tools.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
      await appearing(page, 'header [aria-label^="Data:"]:not(:has(.badge))');
      // A file that is not a published dataset opens on its preview.
      if (!page.url().includes('#/explore')) await goTo(page, 'Explore');
      await appearing(page, plot);
      return { plot: await clock(), ...(await onward?.(page, clock, longTasks)) };
    },
    checkout,
  );

/** Times the checkouts in turn, and gives a way to print the medians of one of their figures. */
export async function repeat(count, measure, timed = checkouts) {
  const runs = timed.map(() => []);
  while (runs[0].length < count)
    for (const [k, checkout] of timed.entries()) runs[k].push(await measure(checkout));
  return (work, unit, figure) => report(work, unit, ...runs.map((own) => median(own, figure)));
}

/** Prints the clock's reading of that `name`. */
export function printTimes(print, work, name) {
  print(work, 's', (run) => run[name].seconds);
  print('Processor time by then', 's', (run) => run[name].processor);
}
