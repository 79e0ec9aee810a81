import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mean, quantile } from 'd3';
import { build, preview } from 'vite';

const frames = 300;

/** Where each drag starts. */
const drags = {
  'An item': (page) => page.getByRole('button', { name: /^Move Thriller/ }),
  'A correlation': (page) => page.locator('.heat-map rect[rx]').last(),
  'Risk aversion b': (page) => page.getByRole('slider', { name: 'Risk aversion b' }),
};

/** Runs in the page: one move in each frame, and the time from each frame to the next. */
async function swing({ x, y, frames }) {
  const target = document.elementFromPoint(x, y);
  const times = [];
  while (times.length <= frames) {
    times.push(await new Promise(requestAnimationFrame));
    const [dx, dy] = [Math.sin(times.length / 10), Math.cos(times.length / 10) - 1];
    if (target instanceof HTMLInputElement) {
      // React only sees a value that was set past its own setter.
      Reflect.set(HTMLInputElement.prototype, 'value', 100 + 60 * dx, target);
      target.dispatchEvent(new Event('input', { bubbles: true }));
    } else {
      const place = { clientX: x + 25 * dx, clientY: y + 10 * dy, pointerId: 1, bubbles: true };
      target.closest('.plate-room > *').dispatchEvent(new PointerEvent('pointermove', place));
    }
  }
  return times.slice(1).map((time, k) => time - times[k]);
}

/** Frames while dragging in the sandbox with ten items. The main thread's CPU time is what a busy machine leaves alone. */
export async function run({ browser }) {
  const config = { logLevel: 'error', build: { outDir: mkdtempSync(join(tmpdir(), 'tangency-bench-')) } };
  await build(config);
  const server = await preview(config);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    await page.goto(`${server.resolvedUrls.local[0]}#/learn`);
    await page.getByRole('button', { name: 'Sandbox' }).click();
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () =>
      (await devTools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
        .value;
    const picture = () => page.locator('[data-plate="plane"] svg[role="img"]').innerHTML();

    console.log('| Dragged | Frames a second | 95th-percentile frame | Main-thread CPU a frame |');
    console.log('| --- | --: | --: | --: |');
    for (const [name, find] of Object.entries(drags)) {
      await page.getByRole('button', { name: 'Ten films' }).click();
      const box = await find(page).boundingBox();
      const start = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      const [before, busyBefore] = [await picture(), await busy()];
      const gaps = await page.evaluate(swing, { ...start, frames });
      const cpu = (1000 * ((await busy()) - busyBefore)) / frames;
      if ((await picture()) === before) throw new Error(`Dragging "${name}" changed nothing.`);
      await page.mouse.up();
      console.log(
        `| ${name} | ${(1000 / mean(gaps)).toFixed(1)} | ${quantile(gaps, 0.95).toFixed(1)} ms | ${cpu.toFixed(1)} ms |`,
      );
    }
  } finally {
    await page.close();
    await server.close();
    rmSync(config.build.outDir, { recursive: true });
  }
}
