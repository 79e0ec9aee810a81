import { max, mean, quantile } from 'd3';
import { withServer } from './command.js';

export const goTo = (page, view) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: view }).click();

/** Waits until no work has been under way for half a second. */
export async function rest(page) {
  const busy = () => page.evaluate(() => Boolean(document.querySelector('[aria-busy="true"], .progress')));
  for (let calm = 0; calm < 5; calm = (await busy()) ? 0 : calm + 1) await page.waitForTimeout(100);
}

/** Runs `work` on a blank page in a fresh profile, with the address of the built app. */
export const withPage = (browser, paths, work, checkout) =>
  withServer(
    paths,
    async (address) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(600_000);
      try {
        return await work(page, address);
      } finally {
        await page.close();
      }
    },
    checkout,
  );

/** Runs `work` once the app has opened a dataset and come to rest. */
export const withDataset = (browser, path, name, work, checkout) =>
  withPage(
    browser,
    [path],
    async (page, address) => {
      await page.goto(address);
      await page.getByRole('banner').getByText(name).waitFor();
      await rest(page);
      return work(page);
    },
    checkout,
  );

/** Gives a way to read the milliseconds of each main-thread task over 50 from now on. */
export async function watchLongTasks(page) {
  const seen = await page.evaluateHandle(() => {
    const durations = [];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
    return durations;
  });
  return () => seen.jsonValue();
}

const frames = 300;

/** Runs in the page: one move in each frame, with when the frame began and how long it took until it was painted. */
async function swing({ x, y, frames }) {
  const target = document.elementFromPoint(x, y);
  const times = [];
  while (times.length <= frames) {
    const began = await new Promise(requestAnimationFrame);
    const start = performance.now();
    const [dx, dy] = [Math.sin(times.length / 10), Math.cos(times.length / 10) - 1];
    if (target instanceof HTMLInputElement) {
      // React only sees a value that was set past its own setter.
      Reflect.set(HTMLInputElement.prototype, 'value', 100 + 60 * dx, target);
      target.dispatchEvent(new Event('input', { bubbles: true }));
    } else {
      const place = { clientX: x + 25 * dx, clientY: y + 10 * dy, pointerId: 1, bubbles: true };
      target.closest('.figure-area > *').dispatchEvent(new PointerEvent('pointermove', place));
    }
    const frame = { began, work: 0 };
    times.push(frame);
    void scheduler.postTask(() => (frame.work = performance.now() - start));
  }
  return times.slice(1).map(({ began }, k) => ({ gap: began - times[k].began, work: times[k].work }));
}

export const dragHeading =
  '| Dragged | Frames a second | Frames on time | 95th-percentile work | Tasks over 50 ms |\n| --- | --: | --: | --: | --: |';

/** Drags from the middle of `handle` for 300 frames, and prints a row under `dragHeading`. What is `following` must change. Long tasks include the release's. */
export async function timeDrag(page, name, handle, following = '.figure-area') {
  await handle.scrollIntoViewIfNeeded();
  const box = await handle.boundingBox();
  const start = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const picture = () =>
    page.locator(following).evaluateAll((all) => all.map(({ innerHTML }) => innerHTML).join());
  await page.mouse.move(start.x, start.y);
  const longTasks = await watchLongTasks(page);
  await page.mouse.down();
  const before = await picture();
  const times = await page.evaluate(swing, { ...start, frames });
  if ((await picture()) === before) throw new Error(`Dragging "${name}" changed nothing.`);
  await page.mouse.up();
  await rest(page);
  const long = await longTasks();
  // Frames begin on the display's beat, so one that is late begins 33.3 ms after the last, not 16.7.
  const onTime = mean(times, ({ gap }) => Number(gap < 25));
  const [rate, work] = [1000 / mean(times, ({ gap }) => gap), quantile(times, 0.95, (time) => time.work)];
  const tasks = long.length ? `${long.length}, up to ${max(long)} ms` : 'none';
  console.log(
    `| ${name} | ${rate.toFixed(1)} | ${(100 * onTime).toFixed(1)} % | ${work.toFixed(1)} ms | ${tasks} |`,
  );
}
