import { readFileSync, writeFileSync } from 'node:fs';
import { noRealData, realData } from '../src/testing/realData';
import { button, region } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { downloaded, drop, expect, goTo, settled, tangency, test } from './support/page';

const films = csvFile('films.csv', inventedRatings);

async function openResults(page, file, name) {
  await page.goto('#/learn');
  await drop(page, file);
  await expect(page.locator('.dataset-name')).toHaveText(name);
  await goTo(page, 'Results');
}

test('the page’s settings file gives the command the page’s tables and recommendations', async ({
  page,
}, info) => {
  await openResults(page, films, 'films');
  const serve = region(page, 'What to serve');
  await expect(serve.getByRole('heading')).toContainText(/^Serve /);
  await expect(serve).toContainText(/95 % interval .* better for \d+ users?, worse for \d+/);
  await settled(page);
  const save = (part, name) => downloaded(page, () => button(part, name).first().click());
  const [data, settings, lists, scores] = ['films.csv', 'settings.json', 'lists.csv', 'scores.csv'].map(
    (name) => info.outputPath(name),
  );
  writeFileSync(data, films.bytes);
  writeFileSync(settings, await save(serve, 'the settings'));
  const { rows } = tangency(
    'evaluate',
    data,
    '--settings',
    settings,
    '--recommendations',
    lists,
    '--per-user',
    scores,
  );

  expect(await save(serve, 'Export recommendations')).toBe(readFileSync(lists, 'utf8'));
  expect(readFileSync(scores, 'utf8').split('\n')).toEqual(
    expect.arrayContaining((await save(serve, 'each user’s scores')).split('\n')),
  );
  for (const part of [serve, region(page, 'Reranking and switching')]) {
    const [head, ...lines] = (await save(part, 'CSV'))
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    for (const [name, ...cells] of lines) {
      const { measures } = rows.find((row) => row.name === name.replace(' †', ''));
      head.slice(1).forEach((measure, k) => expect(Number(cells[k])).toBeCloseTo(measures[measure], 12));
    }
  }
  expect(await save(serve, 'Markdown')).toMatch(/^\| Policy \| P@3 [^]*\n\| Auto \|/);
  expect(await save(serve, 'LaTeX')).toMatch(/\\begin\{tabular\}[^]*\nAuto & /);
});

test('the longer experiments run when asked, and stay in the link', async ({ page }) => {
  await openResults(page, films, 'films');
  for (const title of ['How much is luck?', 'Does it depend on', 'How much must be known'])
    await page.getByRole('button', { name: `Run: ${title}` }).click();
  await expect(page).toHaveURL(/cold-start/);
  await page.reload();
  await expect(region(page, 'Means over seeds')).toContainText(/Opt-Lin0\.\d{4} ± 0\.\d{4}/);
  for (const id of ['switching', 'gain-by-training', 'cold-start', 'calibration'])
    await expect(page.locator(`[data-figure="${id}"] svg[role="img"]`)).toBeVisible();
  expect(await page.getByRole('main').innerHTML()).not.toMatch(/NaN|Infinity/);
});

test('one click gives Zhang’s tables on MovieLens 100K, beside the printed ones', async ({ page }) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  await openResults(page, realData('ml-100k.zip'), 'MovieLens 100K');
  await button(page, 'Reproduce Zhang et al.').click();
  await expect(page.getByRole('rowheader', { name: 'Opt-Lin-A' })).toBeVisible();
  const cells = page.getByRole('row', { name: /^POP / }).first().getByRole('cell');
  for (const [k, value] of ['0.2485', '0.2202', '0.2127', '0.1955', '0.4378'].entries())
    await expect(cells.nth(k)).toHaveText(new RegExp(`^${value}\\*?${value}$`));
  await expect(page.getByText('456 users scored')).toBeVisible();
  await expect(page.getByText('picked with the paper’s test figures in view')).toBeVisible();
});
