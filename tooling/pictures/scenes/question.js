import { fileURLToPath } from 'node:url';

const file = fileURLToPath(new URL('../../../src/testing/cases/data/item-first.csv', import.meta.url));

export default {
  view: 'Data',
  async show(page) {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Open files…' }).first().click();
    await (await chooser).setFiles(file);
    await page.getByRole('dialog').waitFor();
    return page.getByRole('dialog');
  },
};
