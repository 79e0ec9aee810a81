export const field = (page, name) =>
  page.getByLabel(name === 'b' ? 'Value of b' : `Value: ${name}`, { exact: true });

export const plane = (page) => page.locator('[data-figure="plane"] svg[role="img"]');

/** Opens Learn as a link of format 1 describes it. */
export const openLearn = (page, learn, more = {}) => {
  const sections = Object.entries({ learn, ...more }).map(([name, value]) => [
    `_${name}`,
    JSON.stringify(value),
  ]);
  return page.goto(`#/learn?${new URLSearchParams([['v', '1'], ...sections])}`);
};

export const openSandbox = (page, sandbox?) =>
  openLearn(page, { page: 'sandbox', step: 0 }, sandbox && { sandbox });

/** The three films as 0.1.0 wrote them into a link. */
export const storedScene = {
  items: [
    { name: 'Comedy', mu: 3.5, sigma: 0.4 },
    { name: 'Thriller', mu: 4.2, sigma: 0.8 },
    { name: 'Western', mu: 3.7, sigma: 0.65 },
  ],
  rho: [[], [0], [-0.1, 0.3]],
  weights: [0.5, 0.5, 0],
  money: false,
  short: false,
  b: 1,
  riskFree: 0.02,
  ratings: [0, 0],
  count: 1,
};
