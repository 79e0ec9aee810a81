import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { csvFile, inventedRatings } from './support/inventedRatings';
import { bField, button, dragB, messages, userField } from './support/controls';
import { drop, expect, expectAccessible, goTo, savedBy, settled, test } from './support/page';

const shopOf = (name, rows) => csvFile(name, [['user', 'item', 'rating'], ...rows]);
const shop = shopOf('shop.csv', inventedRatings);
const tens = shopOf(
  'tens.csv',
  inventedRatings.map(([user, item, rating]) => [10 * user, item, rating]),
);
const project = 'src/testing/formats/format-1.tangency';
/** The demo with a model that trains quickly, under the preset that works out no Auto. */
const quick = 'preset=zhang&bpr.epochs=10';

/** Every figure on the page, to the last digit of each curve. */
async function picture(page) {
  await expect(page.locator('[data-figure] svg[role="img"]').first()).toBeVisible();
  await page.mouse.move(0, 0);
  await settled(page);
  return page
    .locator('.figure-area svg[role="img"]')
    .evaluateAll((all) =>
      all.map((svg) =>
        [svg, ...svg.querySelectorAll('*')]
          .map((node) => [
            [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
            node.textContent,
          ])
          .join(),
      ),
    );
}

async function shared(page, label = 'Link to this view') {
  await button(page, 'Share').click();
  const text = await page.getByRole('textbox', { name: label }).inputValue();
  await page.keyboard.press('Escape');
  return text;
}

async function inFreshProfile(browser, address, act) {
  const page = await browser.newPage();
  await page.goto(address);
  await act(page);
  await page.close();
}

async function savedProject(page) {
  await button(page, 'Share').click();
  return savedBy(page, () => button(page, 'Save project').click());
}

const manifestOf = (path) => JSON.parse(strFromU8(unzipSync(readFileSync(path))['project.json']));

test('a drag is one step in history, and the link gives a fresh profile the same picture', async ({
  page,
  browser,
}) => {
  await page.goto(`#/explore?${quick}&seed=5&n=4`);
  const first = await picture(page);
  const [b, user] = [await bField(page).inputValue(), await userField(page).inputValue()];
  await expect(page).toHaveURL(new RegExp(`v=3&user=${user}&data=.*engine=\\d`));
  await dragB(page, 0.2, 0.8, 0.65);
  const dragged = await picture(page);
  expect(dragged).not.toEqual(first);
  await button(page, 'Next user').click();
  await expect(page).not.toHaveURL(new RegExp(`user=${user}&`));

  await page.goBack();
  await expect.poll(() => picture(page)).toEqual(dragged);
  await page.goBack();
  await expect(bField(page)).toHaveValue(b);
  await expect.poll(() => picture(page)).toEqual(first);
  await page.goForward();
  await expect.poll(() => picture(page)).toEqual(dragged);
  const link = await shared(page);

  await goTo(page, 'Population');
  await page.getByRole('combobox', { name: 'Case' }).selectOption('popular-dominates');
  await expect(page).toHaveURL(/popular-dominates/);
  const filtered = await picture(page);
  await inFreshProfile(browser, link, async (fresh) => {
    await expect.poll(() => picture(fresh)).toEqual(dragged);
    await fresh.goto(page.url());
    await expect.poll(() => picture(fresh)).toEqual(filtered);
  });
});

test('a link to a private file asks for it, and tells another file from it', async ({ page, browser }) => {
  await page.goto(`#/explore?${quick}`);
  await picture(page);
  // Work for the demo, for other users and for another b is still under way when the dataset changes.
  await button(page, 'Next user').click();
  await dragB(page, 0.9, 0.1);
  await drop(page, tens);
  await drop(page, shop);
  await expect(page.locator('.shell_datasetName')).toHaveText('shop');
  await button(page, 'Next user').click();
  await dragB(page, 0.9, 0.1, 0.5);
  const own = await picture(page);
  const link = await shared(page);
  expect(link).toMatch(/data=[0-9a-f]{16}&name=shop&/);

  await inFreshProfile(browser, link, async (fresh) => {
    await expect(fresh.getByRole('heading', { name: 'This link needs “shop”' })).toBeVisible();
    await drop(fresh, tens);
    await expect(messages(fresh)).toContainText('This is not the “shop” that the link was made with');
    await fresh.goBack();
    await expect(fresh.getByRole('heading', { name: 'This link needs “shop”' })).toBeVisible();
    await drop(fresh, shopOf('renamed and reordered.csv', inventedRatings.toReversed()));
    await expect.poll(() => picture(fresh)).toEqual(own);
    await expect(messages(fresh)).toBeEmpty();
  });
});

test('what is wrong in a link is named, and the page goes on', async ({ page }) => {
  for (const [fields, message] of [
    ['b=0', /b must be a number from .*, not 0/],
    ['b=abc', /b must be a number from .*, not "abc"/],
    ['bpr.factors=1000000000', /bpr\.factors must be a number from 1 to 512/],
    ['engine=0.0.1', /made with Tangency 0\.0\.1.*may give other numbers/],
    ['_cases={"pins":[{"b":0}]}', /cases settings were reset/],
  ]) {
    await page.goto(`#/cases?${quick}&${fields}`);
    await expect(messages(page)).toContainText(message);
    await expect(bField(page)).toHaveValue(/^[\d.]*[1-9]/);
  }
  await goTo(page, 'Explore');
  await drop(page, tens);
  await expect(page).toHaveURL(/user=\d+0&.*name=tens/);
  await page.goto(page.url().replace(/user=\d+/, 'user=1'));
  await expect(page.getByRole('heading', { name: 'No such user' })).toBeVisible();
  await page.goto('#/explore?v=4');
  await expect(messages(page)).toContainText('This link has format 4');
});

test('a link of format 1 opens its pins, which stay behind when the dataset changes', async ({ page }) => {
  await page.goto(readFileSync('src/testing/formats/format-1.link', 'utf8').trim());
  const figure = page.locator('[data-figure="case-study"]');
  await expect(figure).toContainText(/Tom & <Jerry>User 3 · BPR against POP, n = 3.*b = 2.*Déjà vu/);
  await drop(page, shop);
  await expect(page.getByRole('heading', { name: 'Make a figure for a paper' })).toBeVisible();
  expect(await shared(page)).not.toContain('Jerry');
  await page.goBack();
  await expect(figure).toContainText('Tom & <Jerry>');
});

test('the embed code shows one live figure that fills its frame', async ({ page }) => {
  await page.goto(`#/explore?${quick}`);
  await picture(page);
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'Code to embed' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  const code = await shared(page, 'Code to embed');
  await page.route('**/course', (route) => route.fulfill({ contentType: 'text/html', body: code }));
  await page.goto('course');
  const frame = page.frameLocator('iframe');
  const plot = frame.getByRole('img', { name: /^Reward against risk/ });
  await frame.getByLabel('Value of b').fill('3');
  await page.keyboard.press('Enter');
  await expect(plot).toHaveAccessibleName(/at b = 3\./);
  await expect(frame.getByRole('figure')).toHaveCount(1);
  await expect(frame.getByRole('heading', { level: 2 })).toHaveCount(0);
  await expect(frame.getByRole('navigation')).toHaveCount(0);
  await expect(frame.getByRole('link', { name: 'Open in Tangency' })).toHaveAttribute(
    'href',
    /^(?!.*embed).*b=3&/,
  );
  const [outer, inner] = [await page.locator('iframe').boundingBox(), await plot.boundingBox()];
  expect(
    [outer.width - inner.width, outer.height - inner.height].map((spare) => spare > 0 && spare < 100),
  ).toEqual([true, true]);
});

test('a project reopens whole in a fresh profile; a damaged or newer one leaves the open work', async ({
  page,
  browser,
  baseURL,
}) => {
  await page.goto('#/data');
  await drop(page, project);
  await expect(page.locator('[data-figure="case-study"]')).toContainText(
    /Tom & <Jerry>.*Crème n°.*Synthetic lists against POP, n = 4/,
  );
  await page.getByLabel('Note of panel (b)').fill('Added later');
  await page.getByLabel('History').uncheck();
  await expect(page).toHaveURL(/history%22%3Afalse.*Added\+later/);
  const own = await picture(page);

  const bytes = readFileSync(project);
  const files = unzipSync(bytes);
  const newer = strFromU8(files['project.json']).replace('"format":1', '"format":4');
  const address = page.url();
  await drop(page, { name: 'cut.tangency', bytes: bytes.subarray(0, 900) });
  await expect(messages(page)).toContainText('cut.tangency is cut off');
  await drop(page, { name: 'new.tangency', bytes: zipSync({ ...files, 'project.json': strToU8(newer) }) });
  await expect(messages(page)).toContainText('new.tangency has format 4');
  expect([await picture(page), page.url()]).toEqual([own, address]);

  const path = await savedProject(page);
  expect(manifestOf(path).answers).toEqual([{ first: '1', second: '2', reply: 'second' }]);

  await inFreshProfile(browser, `${baseURL}#/data`, async (fresh) => {
    await button(fresh, 'Share').click();
    await fresh.getByRole('dialog').locator('input[type="file"]').setInputFiles(path);
    await expect.poll(() => picture(fresh)).toEqual(own);
    await fresh.reload();
    await expect.poll(() => picture(fresh)).toEqual(own);
  });
});

test('opening a project keeps the models and answers that only the browser has', async ({ page }) => {
  await page.goto('#/data');
  await drop(page, project);
  await expect(page.locator('[data-figure="case-study"]')).toBeVisible();
  const files = unzipSync(readFileSync(project));
  const manifest = manifestOf(project);
  manifest.imports[0].fingerprint = 'another run';
  manifest.answers = [{ first: '3', second: '4', reply: 'first' }];
  await drop(page, {
    name: 'other.tangency',
    bytes: zipSync({ ...files, 'project.json': strToU8(JSON.stringify(manifest)) }),
  });
  await expect(messages(page)).toContainText('also keeps 1 answer');
  const { imports, answers } = manifestOf(await savedProject(page));
  expect(imports.map(({ name }) => name)).toEqual(['Synthetic lists', 'Synthetic lists 2']);
  expect(imports.map(({ fingerprint }) => fingerprint)[1]).toBe('another run');
  expect(answers.map(({ first }) => first)).toEqual(['1', '3']);
});

test('a link says when an imported model is not the one that it was made with', async ({ page, browser }) => {
  const listsFrom = (first) =>
    csvFile('top.csv', [
      ['user', 'item', 'rank'],
      ...inventedRatings.map(([user], at) => [user, first + (at % 12), 1 + (at % 12)]),
    ]);
  await page.goto('#/explore');
  await drop(page, shop);
  await expect(page.locator('.shell_datasetName')).toHaveText('shop');
  await drop(page, listsFrom(1));
  await expect(page).toHaveURL(/_imports=/);
  await goTo(page, 'Explore');
  await picture(page);
  await inFreshProfile(browser, await shared(page), async (fresh) => {
    await drop(fresh, shop);
    await expect(fresh.getByRole('main')).toContainText('needs the imported model “top”');
    await drop(fresh, listsFrom(2));
    await expect(messages(fresh)).toContainText('This is not the model “top” that the link was made with');
  });
});
