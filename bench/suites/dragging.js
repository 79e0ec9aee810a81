import { dragHeading, goTo, rest, timeDrag, withDataset } from '../page.js';

/** Frames while b is dragged on MovieLens 1M, and while anything is dragged in a sandbox of ten items. */
export const run = ({ browser, dataPath }) =>
  withDataset(browser, dataPath('ml-1m.zip'), 'MovieLens 1M', async (page) => {
    const slider = page.getByRole('slider', { name: 'Risk aversion b' });
    console.log(dragHeading);
    for (const view of ['Explore', 'Population', 'Papers']) {
      await goTo(page, view);
      await rest(page);
      await timeDrag(page, `b in ${view}, ML-1M`, slider);
    }
    await goTo(page, 'Results');

    await rest(page);
    await timeDrag(page, 'b in Results, ML-1M', slider);
    await goTo(page, 'Case studies');
    await page.getByRole('button', { name: /^Pin user/ }).click();
    await rest(page);
    // Each pin keeps its own b.
    await timeDrag(page, 'b in Case studies, ML-1M', slider, '.risk-slider');
    await goTo(page, 'Learn');
    await page.getByRole('button', { name: 'Sandbox' }).click();
    for (const [name, handle] of [
      ['An item', page.getByRole('button', { name: /^Move Thriller/ })],
      ['A correlation', page.locator('.scrubbed path').last()],
      ['b', slider],
    ]) {
      await page.getByRole('button', { name: 'Ten films' }).click();
      await rest(page);
      await timeDrag(page, `${name} in the sandbox, 10 items`, handle);
    }
  });
