import { caseStudies, pinUsers } from '../pinUsers.js';

export default {
  ...caseStudies,
  size: [1280, 860],
  async show(page, tools) {
    await pinUsers(page, tools);
    await page.getByLabel('History').uncheck();
    await page.getByRole('button', { name: 'Export: Case study' }).click();
    await page.getByLabel('Caption', { exact: true }).check();
    await page
      .getByRole('button', { name: /^Label: \D{14}/ })
      .first()
      .click();
    return page.getByRole('dialog');
  },
};
