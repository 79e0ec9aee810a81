import { readFileSync, writeFileSync } from 'node:fs';
import { noRealData, realData } from '../src/testing/realData';
import { twoKinds } from '../src/testing/twoKinds';
import { button, region } from './support/controls';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { downloaded, drop, expect, goTo, quicken, settled, tangency, test } from './support/page';

const films = csvFile('films.csv', inventedRatings);

async function open(page, view, name, ...files) {
  await page.goto('#/learn');
  await drop(page, ...files);
  await expect(page.locator('.shell_datasetName')).toContainText(name);
  await goTo(page, view);
}

test('from a shop’s three files to the saved report, and from a group to its users @main', async ({
  page,
}) => {
  const report = (format) => downloaded(page, () => button(page, `Save the report as ${format}`).click());
  const { purchases, kinds, categories, prices } = twoKinds();
  const day = (time) => new Date(Date.UTC(2024, 0, 1) + time * 864e4).toISOString();
  await open(
    page,
    'Results',
    'purchases',
    csvFile('purchases.csv', [
      ['customer_id', 'product_id', 'timestamp'],
      ...purchases.map(({ user, item, time }) => [user, item, day(time)]),
    ]),
    csvFile('customers.csv', [['customer_id', 'kind'], ...kinds]),
    csvFile('products.csv', [
      ['product_id', 'category', 'price'],
      ...[...categories].map((row) => [...row, prices.get(row[0])]),
    ]),
  );
  const headline = region(page, 'The answer').getByRole('heading', { level: 2 }).first();
  await expect(headline).toHaveText(/^Personalizing pays: \+[\d,]+ % over the popular list$/, {
    timeout: 100_000,
  });
  expect(await report('PDF')).toMatch(/^%PDF/);
  const html = await report('HTML');
  for (const part of [await headline.textContent(), 'hits were sales of', '&lt;b&gt;gift&lt;/b&gt; &amp; co'])
    expect(html).toContain(part);

  await page.getByRole('button', { name: 'By kind, fan' }).click();
  await expect(page).toHaveURL(/#\/population/);
  await expect(page.getByRole('main')).toContainText('kind: fan');
});

test('the page’s settings file gives the command the page’s tables, recommendations and report', async ({
  page,
}, info) => {
  await open(page, 'Results', 'films', films);
  await quicken(page);
  const models = region(page, 'The models');
  await button(models, 'Show all measures').click();
  await settled(page);
  const save = (part, name) => downloaded(page, () => button(part, name).first().click());
  const [data, settings, lists, scores, report] = [
    'films.csv',
    'settings.json',
    'lists.csv',
    'scores.csv',
    'report.html',
  ].map((name) => info.outputPath(name));
  writeFileSync(data, films.bytes);
  writeFileSync(settings, await save(models, 'The settings, for the command line'));
  const outputs = [
    '--recommendations',
    lists,
    '--per-user',
    scores,
    '--report',
    report,
    '--show',
    'switching',
  ];
  const { rows } = tangency('evaluate', data, '--settings', settings, ...outputs);

  expect(await save(page, 'Export recommendations')).toBe(readFileSync(lists, 'utf8'));
  expect(await save(page, 'Save the report as HTML')).toBe(readFileSync(report, 'utf8'));
  expect(readFileSync(scores, 'utf8').split('\n')).toEqual(
    expect.arrayContaining((await save(models, 'Each user’s scores')).split('\n')),
  );
  expect(await save(models, 'Markdown')).toMatch(/^\| Policy \| P@3 [^]*\n\| Auto \|/);
  expect(await save(models, 'LaTeX')).toMatch(/\\begin\{tabular\}[^]*\nAuto & /);
  const tables = [await save(models, 'CSV')];
  await goTo(page, 'Papers');
  tables.push(await save(region(page, 'Reranking and switching'), 'CSV'));
  for (const table of tables) {
    const [head, ...lines] = table
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    for (const [name, ...cells] of lines) {
      const { measures } = rows.find((row) => row.name === name.replace(' †', ''));
      head.slice(1, -1).forEach((measure, k) => expect(Number(cells[k])).toBeCloseTo(measures[measure], 12));
    }
  }
});

test('the longer experiments run when opened and stay in the link, and a paper’s settings stay in Papers', async ({
  page,
}) => {
  await open(page, 'Papers', 'films', films);
  await quicken(page);
  for (const name of ['How much is luck?', 'Does it depend on', 'What if histories'])
    await page.getByRole('button', { name }).click();
  await expect(page).toHaveURL(/cold-start/);
  await page.reload();
  await expect(region(page, 'Means over seeds')).toContainText(/Opt-Lin0\.\d{4} ± 0\.\d{4}/);
  for (const id of ['switching', 'gain-by-training', 'cold-start'])
    await expect(page.locator(`[data-figure="${id}"] svg[role="img"]`)).toBeVisible();
  expect(await page.getByRole('main').innerHTML()).not.toMatch(/NaN|Infinity/);

  await button(page, 'Reproduce Zhang et al.').click();
  await expect(page).toHaveURL(/preset=zhang/);
  await page.reload();
  await goTo(page, 'Results');
  await expect(page).toHaveURL(/#\/results.*preset=advice/);

  // A link keeps its settings in every view, and each says so.
  await page.goto(page.url().replace('preset=advice', 'preset=zhang'));
  await expect(page.getByText('These are the settings of Zhang et al.')).toBeVisible();
  await button(page, 'Use the default settings').click();
  await expect(region(page, 'The answer')).toBeVisible();
});

test('one click gives Zhang’s tables on MovieLens 100K, beside the printed ones', async ({ page }) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  await open(page, 'Papers', 'MovieLens 100K', realData('ml-100k.zip'));
  await button(page, 'Reproduce Zhang et al.').click();
  await expect(page.getByRole('rowheader', { name: 'Opt-Lin-A' })).toBeVisible();
  const cells = page.getByRole('row', { name: /^POP / }).first().getByRole('cell');
  for (const [k, value] of ['0.2485', '0.2202', '0.2127', '0.1955', '0.4378'].entries())
    await expect(cells.nth(k)).toHaveText(new RegExp(`^${value}\\*?${value}$`));
  await expect(page.getByText('456 users scored')).toBeVisible();
  await expect(page.getByText('picked with the paper’s test figures in view').last()).toBeVisible();
});

test('rules are set in Results and in Items, survive a reload, and give the command’s export', async ({
  page,
}, info) => {
  const { purchases, categories } = twoKinds({ customers: 150 });
  const files = [
    csvFile('orders.csv', [
      ['customer_id', 'product_id', 'timestamp'],
      ...purchases.map(({ user, item, time }) => [user, item, 1.7e9 + time * 8640]),
    ]),
    csvFile('products.csv', [['product_id', 'category'], ...categories]),
  ];
  const stock = ['sku;in stock', ...[...categories.keys()].slice(10).map((id) => `${id};3`), 'NEW;1'];
  const [orders, products, available, lists, popular] = [
    'orders',
    'products',
    'stock',
    'lists',
    'popular',
  ].map((name) => info.outputPath(`${name}.csv`));
  writeFileSync(orders, files[0].bytes);
  writeFileSync(products, files[1].bytes);
  writeFileSync(available, `\ufeff${stock.join('\r\n')}`);

  await open(page, 'Results', 'orders', ...files);
  await quicken(page);
  await button(page, 'Rules…').click();
  const rules = page.getByRole('dialog');
  async function enter(label, text) {
    await rules.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
  }
  await enter('Never recommend', '1020, nothing');
  await expect(rules.getByRole('alert')).toContainText('has no item “nothing”');
  await enter('Never recommend', '1020');
  await enter('the same category', '2');
  await enter('Items for each user', '8');
  await rules.locator('input[type=file]').last().setInputFiles(available);
  await expect(rules).toContainText('Available: 111 items');
  await button(rules, 'Close').click();

  await goTo(page, 'Items');
  await page.goto(`${page.url()}&_items=${JSON.stringify({ item: '1030' })}`);
  await page.getByLabel('Never recommend this item').check();
  await goTo(page, 'Results');
  await expect(page).toHaveURL(/results.*1020.*1030/);
  await page.reload();
  const serve = region(page, 'What to serve');
  await expect(serve).toContainText('never “Item 1020”, “Item 1030”; at most 2 per category');
  await expect(serve).toContainText(/150 lists of 8 use \d+ of the.*Listed as available, but not in orders/);

  const flags = [
    '--exclude',
    '1020,1030',
    '--max-per',
    'category=2',
    '--available',
    available,
    '--depth',
    '8',
  ];
  tangency(
    'evaluate',
    orders,
    products,
    '--answer-only',
    '--no-tune',
    ...flags,
    '--recommendations',
    lists,
    '--popular-list',
    popular,
  );
  for (const [name, path] of [
    ['Export recommendations', lists],
    ['The list for new visitors', popular],
  ])
    expect(await downloaded(page, () => button(serve, name).click())).toBe(readFileSync(path, 'utf8'));
});
