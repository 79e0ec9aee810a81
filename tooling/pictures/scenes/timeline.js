import { resultsOfShop } from '../demoShop.js';

export default {
  size: [1180, 900],
  margin: 24,
  async show(page, tools) {
    await resultsOfShop('The answer')(page, tools);
    return page.locator('[data-figure="timeline"]');
  },
};
