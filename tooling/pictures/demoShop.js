/** Opens Results on the built-in shop, and gives the region with that name. */
export const resultsOfShop =
  (name) =>
  async (page, { rest }) => {
    await page.locator('.shell_datasetName').click();
    await page
      .getByRole('button', { name: /Demo shop/ })
      .first()
      .click();
    await page.locator('.shell_datasetName', { hasText: 'Demo shop' }).waitFor();
    await page.getByRole('banner').getByRole('button', { name: 'Results' }).click();
    const region = page.getByRole('region', { name, exact: true });
    await region.waitFor({ timeout: 600_000 });
    await rest();
    return region;
  };
