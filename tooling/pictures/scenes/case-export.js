import { caseStudies, pinUsers } from '../pinUsers.js';

export default {
  ...caseStudies,
  size: [1280, 860],
  async show(page, tools) {
    await pinUsers(page, tools);
    await page.getByRole('button', { name: 'Export: Case study' }).click();
    await page.getByLabel('Caption', { exact: true }).check();
    await page.locator('.export_handles [data-fixed]').first().click();
    return page.getByRole('dialog');
  },
};
