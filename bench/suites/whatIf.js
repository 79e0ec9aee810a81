import { max, median, range } from 'd3';
import { rest, withDataset } from '../page.js';

/** Runs in the page: the milliseconds from a move of the slider until the plot at that length has been painted. */
async function step(slider, first) {
  const start = performance.now();
  // React only sees a value that was set past its own setter.
  Reflect.set(HTMLInputElement.prototype, 'value', first, slider);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  const heading = document.querySelector('[data-figure="risk-plot"] .figure-heading');
  do await new Promise(requestAnimationFrame);
  while (!heading.textContent.includes(`first ${first} `));
  return scheduler.postTask(() => performance.now() - start);
}

/** Steps of the history slider in Explore. The first also waits for the weights to be fitted. */
export async function run({ browser, dataPath }) {
  console.log(
    '| Data | First step | Median step | Slowest step | Processor time a step |\n| --- | --: | --: | --: | --: |',
  );
  for (const [path, name] of [
    ['ml-1m.zip', 'MovieLens 1M'],
    ['online-retail', 'online-retail'],
  ]) {
    await withDataset(browser, dataPath(path), name, async (page) => {
      const slider = page.getByRole('slider', { name: 'What if it were shorter?' });
      const length = Math.min(1000, Number(await slider.getAttribute('max')));
      const session = await page.context().newCDPSession(page);
      const times = [];
      for (const first of new Set(range(30).map((k) => 1 + Math.floor((k * (length - 1)) / 30)))) {
        times.push(await slider.evaluate(step, first));
        if (times.length > 1) continue;
        await rest(page);
        await session.send('Performance.enable', { timeDomain: 'threadTicks' });
      }
      const { metrics } = await session.send('Performance.getMetrics');
      const work =
        (1000 * metrics.find((metric) => metric.name === 'TaskDuration').value) / (times.length - 1);
      const cells = [times.shift(), median(times), max(times), work].map((time) => `${time.toFixed(0)} ms`);
      console.log(`| ${name} | ${cells.join(' | ')} |`);
    });
  }
}
