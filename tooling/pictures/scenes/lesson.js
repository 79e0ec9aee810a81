export default {
  view: 'Learn',
  async show(page) {
    await page.getByLabel('Track', { exact: true }).selectOption('finance');
    await page.getByRole('button', { name: 'Estimation error' }).click();
    await page.getByRole('button', { name: 'Present' }).click();
    await page.getByRole('button', { name: 'Next' }).click();
    await page.locator('.katex').first().waitFor();
  },
};
