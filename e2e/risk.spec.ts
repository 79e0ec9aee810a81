import { writeFileSync } from 'node:fs';
import { region } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, goTo, tangency, test } from './support/page';

test('Results gives the command’s risk-sensitive measures at the α that is typed', async ({ page }, info) => {
  const films = csvFile('films.csv', inventedRatings);
  writeFileSync(info.outputPath(films.name), films.bytes);
  const { risk } = tangency('evaluate', info.outputPath(films.name), '--risk', '5');
  const { GeoRisk } = risk.rows.find(({ name }) => name === 'EASE');

  await page.goto('#/learn');
  await drop(page, films);
  await expect(page.locator('.shell_datasetName')).toContainText('films');
  await goTo(page, 'Results');
  const models = region(page, 'The models');
  await models.getByText('Risk-sensitive measures').click();
  const alpha = models.getByLabel('Extra weight of a loss, α');
  await alpha.fill('-1');
  await alpha.press('Enter');
  await expect(models.getByRole('alert')).toHaveText('α must be a number from 0 to 1000.');
  await alpha.fill('5');
  await alpha.press('Enter');
  await expect(models.locator('details[open] tr', { hasText: 'EASE' })).toContainText(GeoRisk.toFixed(4));
});
