import { caseStudies, pinUsers } from '../pinUsers.js';

export default {
  ...caseStudies,
  margin: 24,
  size: [1280, 1000],
  async show(page, tools) {
    await pinUsers(page, tools);
    return page.getByRole('img', { name: /^Case study/ });
  },
};
