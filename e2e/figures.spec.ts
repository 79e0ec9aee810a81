import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { drop, expect, expectAccessible, goTo, savedBy, settled, tangency, test } from './support/page';

const ratings = csvFile('shop.csv', [['user', 'item', 'rating'], ...inventedRatings]);
const titled = (title) =>
  csvFile('titles.csv', [
    ['item', 'title'],
    ...Array.from({ length: 30 }, (_, k) => [k + 1, `${title} ${k}`]),
  ]);

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function openShop(page, title) {
  await page.goto('#/data');
  await drop(page, ratings, titled(title));
  await expect(page.locator('.shell_datasetName')).toHaveText('shop');
  await goTo(page, 'Explore');
}

/** The path of the file that a button of the export saves. */
const saved = (page, kind) => savedBy(page, () => button(page, kind).click());

/** Key by key: React does not notice Playwright's `fill` in Firefox. */
async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/** Texts that the browser draws on top of each other or beyond the picture. Halos have a stroke. */
const misplacedTexts = (page) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    const whole = document.documentElement.getBoundingClientRect();
    const texts = [...document.querySelectorAll('text:not([stroke])')].map((text) => {
      const { left, right, top, bottom, height } = text.getBoundingClientRect();
      // A line's box is taller than its letters.
      return { text: text.textContent, left, right, top: top + height / 8, bottom: bottom - height / 8 };
    });
    return texts.filter(
      (a, k) =>
        a.left < whole.left ||
        a.top < whole.top ||
        a.right > whole.right ||
        a.bottom > whole.bottom ||
        texts
          .slice(0, k)
          .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
    );
  });

test('a figure exported in the dark theme stands alone as SVG, PNG, PDF and CSV', async ({
  page,
  context,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await openShop(page, '=é & <Ž>');
  await button(page, 'Export: Reward and risk').click();
  await page.getByLabel('Preset').selectOption('One column');
  await type(page, 'Width in mm', '101.6');
  await type(page, 'Height in mm', '76.2');
  await type(page, 'PNG in dpi', '200');

  const png = readFileSync(await saved(page, 'PNG'));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([800, 600]);
  expect([png.toString('latin1', 37, 41), png.readUInt32BE(41)]).toEqual(['pHYs', 7874]);
  expect(png.readUInt32BE(50)).toBe(crc32(png.subarray(37, 50)));

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy PNG').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual(['image/png']);

  expect(readFileSync(await saved(page, 'CSV'), 'utf8')).toMatch(
    /^List,Item,Extra hits μ.*\nPopular,"'=é & <Ž>/,
  );

  await page.getByLabel('Caption', { exact: true }).check();
  const pdf = await saved(page, 'PDF');
  const source = readFileSync(pdf, 'latin1');
  expect(source.match(/\/FontFile2/g)).toHaveLength(2);
  expect(source).not.toContain('/Subtype /Image');
  const read = spawnSync('pdftotext', [pdf, '-']);
  if (read.error)
    test.info().annotations.push({ type: 'unchecked', description: 'The PDF’s text: no pdftotext' });
  else
    for (const text of ['↑ Expected extra hits μ', 'popular list →', '=é & <Ž>'])
      expect(String(read.stdout)).toContain(text);

  await page.goto(pathToFileURL(await saved(page, 'SVG')).href);
  await expect(page.locator('svg').first()).toContainText(
    /User \d+, Blend.*b ?= ?\w+\. ?Data: ?shop,.*seed ?1/,
  );
  await expect(page.locator('svg').first()).toContainText('=é & <Ž>');
  await expect(page.locator('rect').first()).toHaveCSS('fill', 'rgb(255, 255, 255)');
  await expect(page.locator('[stroke-linecap]').first()).toHaveCSS('fill', 'none');
  expect(await misplacedTexts(page)).toEqual([]);
  expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual([
    'loaded',
    'loaded',
  ]);
});

test('labels move and hide by pointer and by key, and limits and greyscale reach the file', async ({
  page,
}) => {
  await openShop(page, '東京');
  await button(page, 'Export: Reward and risk').click();
  const [handle, drawn] = [
    page.getByRole('button', { name: /^Label: The popular list/ }),
    page.locator('.export_sheet [data-label="origin"] text').last(),
  ];
  await handle.hover();
  const start = await drawn.boundingBox();
  const grip = await handle.boundingBox();
  await page.mouse.down();
  await page.mouse.move(grip.x + grip.width / 2 - 30, grip.y + grip.height / 2 + 20, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => Math.round((await drawn.boundingBox()).x - start.x)).toBe(-30);
  await page.keyboard.press('Shift+ArrowUp');
  await expect.poll(async () => (await drawn.boundingBox()).y).toBeLessThan(start.y + 5);
  await page.keyboard.press('Delete');
  await expect(handle).toHaveCount(0);
  await page.getByRole('button', { name: /^Label: Personalized/ }).click();
  await button(page, 'Hide label').click();

  await type(page, 'y to', '-4');
  await expect(page.getByRole('alert')).toContainText('The axis must rise');
  await type(page, 'y to', '40');
  await page.getByLabel('Colours').selectOption('Greyscale');
  await expectAccessible(page);
  const svg = readFileSync(await saved(page, 'SVG'), 'utf8');
  expect(svg).toContain('>40</text>');
  expect(svg).not.toMatch(/data-label="(Popular|Personalized)"/);
  expect(svg.match(/"#\w{6}"/g).filter((colour) => !/#(..)\1\1/.test(colour))).toEqual([]);

  await button(page, 'Reset labels and axes').click();
  await expect(handle).toBeVisible();
  await button(page, 'PDF').click();
  await expect(page.getByText('The PDF’s font has no “東京”')).toBeVisible();
});

test('a case study is composed, undone and exported', async ({ page }) => {
  await page.goto('#/cases?user=7&b=10&bpr.epochs=20');
  const figure = page.locator('[data-figure="case-study"]');
  await button(page, 'Pin user 7').click();
  await type(page, 'Value of b', '2');
  await button(page, 'Pin user 7').click();
  await expect(figure).toContainText(/User 7 · .*(fan|mainstream) · BPR.*b = 10.*User 7.*b = 2/);
  await type(page, 'Title of panel (b)', 'Tom & <Jerry>');
  await type(page, 'Note of panel (b)', 'A bolder reader.');
  await page.getByLabel('User attributes').uncheck();
  await expect(figure).toContainText(/\(b\) Tom & <Jerry>User 7 · BPR.*A bolder reader\./);
  await button(page, 'Move panel (b) earlier').click();

  await type(page, 'Value of b', '10');
  await page.getByRole('button', { name: 'Figure 3' }).click();
  await expect(figure).toContainText(
    /\(a\) Personalized dominates.*\(b\) Popular dominates.*\(c\) Personalized riskier.*\(d\) Popular riskier/,
  );
  await expect(page.getByRole('region', { name: 'Set aside' }).getByRole('group')).toHaveCount(2);
  await button(page, 'Undo').click();
  await expect(figure).toContainText('(a) Tom & <Jerry>');
  await page.getByRole('button', { name: 'Figure 8' }).click();
  await expect(figure).toContainText(/\(a\) Personalized dominates.*n = 3.*History.*\(b\) Popular dominates/);
  await settled(page);
  await button(page, 'Export: Case study').click();
  for (const kind of ['PDF', 'PNG']) {
    await button(page, kind).click();
    await expect(
      page.getByText(new RegExp(`Saved case-study_.*_seed1.*\\.${kind.toLowerCase()}`)),
    ).toBeVisible();
  }
});

test('edits follow their panel and their units, and a slide stays readable', async ({ page }) => {
  await page.goto('#/cases?user=7&b=10&estimator=paper&bpr.epochs=20');
  await page.getByRole('button', { name: 'Figure 3' }).click();
  const sheet = page.locator('.export_sheet svg').first();
  const names = page.getByRole('button', { name: /^Label: Popular/ });
  await button(page, 'Export: Case study').click();
  await expect(names).toHaveCount(4);
  await names.first().press('Delete');
  await page.locator('.export_handles [data-fixed]').first().click();
  await type(page, 'Text of the label', 'A <retyped> title');
  await page.keyboard.press('Escape');
  await button(page, 'Move panel (b) earlier').click();
  await button(page, 'Export: Case study').click();
  await expect(sheet).toContainText(/\(a\).*\(b\).*A <retyped> title.*\(c\)/);
  const named = (panel) =>
    sheet.locator('svg[aria-label^="Reward"]').nth(panel).locator('[data-label$=" Popular"]');
  await expect(named(0)).toHaveCount(1);
  await expect(named(1)).toHaveCount(0);

  expect(readFileSync(await saved(page, 'SVG'), 'utf8')).toContain('A &lt;retyped&gt; title');
  await type(page, 'PNG in dpi', '1200');
  await button(page, 'PNG').click();
  await expect(page.getByText(/more than every browser can draw\. Choose \d+ dpi/)).toBeVisible();

  await page.getByLabel('Preset').selectOption('Slide');
  await expect(page.getByLabel('Height in mm')).toHaveValue('143');
  expect(Number(await page.getByLabel('Type in pt').inputValue())).toBeGreaterThanOrEqual(10);
  await page.keyboard.press('Escape');

  const topOfAxis = async (estimator) => {
    await page.goto(`#/explore?user=7&estimator=${estimator}&bpr.epochs=20`);
    await settled(page);
    if (!(await sheet.count())) await button(page, 'Export: Reward and risk').click();
    await expect(sheet).toContainText(estimator === 'paper' ? 'expected rating' : 'extra hits');
    return page.getByLabel('y to');
  };
  await topOfAxis('paper');
  await type(page, 'y to', '40');
  await expect(sheet).toContainText('40');
  await page.keyboard.press('Escape');
  await expect(await topOfAxis('learned')).toHaveValue(/^0\./);
  await page.keyboard.press('Escape');
  await expect(await topOfAxis('paper')).toHaveValue('40');
});

test('a figure is saved as SVG, PNG and PDF @main', async ({ page }) => {
  const bytesOf = async (kind) => readFileSync(await saved(page, kind));
  await page.goto('#/learn');
  await page
    .getByRole('button', { name: /^Export: / })
    .first()
    .click();
  expect(String(await bytesOf('SVG'))).toMatch(/width="178mm".*@font-face.*Risk σ/s);
  const { width, density } = await sharp(await bytesOf('PNG')).metadata();
  expect([width, density]).toEqual([2102, 300]);
  expect((await bytesOf('PDF')).toString('latin1')).toMatch(/^%PDF.*\/FontFile2.*%%EOF/s);
});

test('the command writes the panel that the page exports, and no text in it overlaps', async ({ page }) => {
  const title = 'A Very Long Title With Wide Letters Such As WWW And MMM That Fits Nowhere';
  const paths = [ratings, titled(title)].map(({ name, bytes }) => {
    writeFileSync(test.info().outputPath(name), bytes);
    return test.info().outputPath(name);
  });
  const written = test.info().outputPath('written.svg');
  const { user } = tangency('case', ...paths, '--user', '3', '--figure', written);

  await openShop(page, title);
  await page.getByRole('combobox', { name: 'User' }).fill(user);
  await page.keyboard.press('Enter');
  await goTo(page, 'Case studies');
  await button(page, 'Pin user 3').click();
  await expect(page.locator('[data-figure="case-study"]')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Export: Case study').click();
  await page.getByLabel('Caption', { exact: true }).check();

  const pictures = [];
  for (const path of [await saved(page, 'SVG'), written]) {
    await page.goto(pathToFileURL(path).href);
    expect(await misplacedTexts(page)).toEqual([]);
    pictures.push(await page.screenshot());
  }
  expect(pictures[0].equals(pictures[1])).toBe(true);
});
