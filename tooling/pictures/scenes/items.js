/** What EASE and POP recommend on ml-latest-small. */
export default {
  data: 'ml-latest-small.zip',
  view: 'Items',
  size: [1280, 860],
  show: (page) => page.getByRole('heading', { name: /recommends/ }).waitFor(),
};
