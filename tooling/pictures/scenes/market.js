export default {
  view: 'Learn',
  async show(page) {
    await page.getByLabel('Track', { exact: true }).selectOption('finance');
    for (const name of ['Sandbox', 'Synthetic market', 'Fit and hold'])
      await page.getByRole('button', { name, exact: true }).click();
    await page.getByText(/promised a Sharpe ratio/).waitFor();
  },
};
