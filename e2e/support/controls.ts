export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const bField = (page) => page.getByLabel('Value of b');
export const userField = (page) => page.getByRole('combobox', { name: 'User' });
export const messages = (page) => page.getByRole('complementary', { name: 'Messages' });
export const riskPlot = (page) => page.locator('[data-figure="risk-plot"] svg[role="img"]').first();

export async function enter(field, text) {
  // By keystrokes, as a filled value does not reach React in Firefox.
  await field.click();
  await field.press('ControlOrMeta+A');
  await field.pressSequentially(text);
  await field.press('Enter');
}

/** Drags the slider through some shares of its length. */
export async function dragB(page, ...shares) {
  const { x, y, width, height } = await page.getByRole('slider', { name: 'Risk aversion b' }).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const share of shares) await page.mouse.move(x + share * width, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

export const servedTitles = async (page) =>
  (await page.getByRole('list', { name: 'Served list' }).locator('li > button').allTextContents()).map(
    (title) => title.replace('✓', '').trim(),
  );
