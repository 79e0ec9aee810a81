import { downloaded, drop, expect, expectAccessible, goTo, settled, test } from './support/page';

const names = (page) => page.locator('.try_card .try_name');
const log = (page) => page.getByRole('region', { name: 'Your answers' }).getByRole('listitem');
const list = (page, name) => page.getByRole('region', { name: `${name} list` }).locator('.rankedList_title');
const verdict = (page) => page.getByRole('region', { name: 'Verdict' });

async function open(page) {
  await page.goto('/#/try');
  await expect(names(page)).toHaveCount(2);
}

/** Presses a key, and gives the question that it answered. */
async function answer(page, key) {
  const [question, before] = [await names(page).allTextContents(), await log(page).count()];
  await page.keyboard.press(key);
  await expect(log(page)).toHaveCount(before + 1);
  return question;
}

/** Thirty people who rank eight dishes: two in three like them in this order, and the rest the other way round. */
const dishes = 'Soup Salad Curry Noodles Pizza Tacos Sushi Waffles'.split(' ');
const dishFile = [
  'user,winner,loser',
  ...Array.from({ length: 30 }, (_, user) =>
    dishes.flatMap((one, k) =>
      dishes.slice(k + 1).map((other) => (user % 3 ? `${user},${one},${other}` : `${user},${other},${one}`)),
    ),
  ).flat(),
].join('\n');

test('answers by key and mouse can be undone, and survive a reload', async ({ page }) => {
  await open(page);
  await expect(verdict(page)).toContainText('50 %');
  expect(await list(page, 'Yours').allTextContents()).toEqual(await list(page, 'Popular').allTextContents());

  const [left, right] = await answer(page, 'ArrowRight');
  await expect(log(page).first()).toHaveText(`${right} over ${left}`);
  const before = await verdict(page).textContent();
  const second = await names(page).allTextContents();
  await page.getByRole('button', { name: 'Equal' }).click();
  await expect(log(page).first()).toHaveText(second.join(' equals '));

  await page.keyboard.press('Backspace');
  await expect(names(page)).toHaveText(second);
  await expect(verdict(page)).toHaveText(before);

  await page.reload();
  await expect(names(page)).toHaveText(second);
  await expect(verdict(page)).toHaveText(before);

  await page.getByRole('button', { name: 'Start over' }).click();
  await expect(log(page)).toHaveCount(0);
  await page.getByRole('button', { name: 'Restore 1 answer' }).click();
  await expect(verdict(page)).toHaveText(before);
});

test('a double-click is one act, and every act can be undone', async ({ page }) => {
  await open(page);
  await page.locator('.try_card').first().dblclick();
  await expect(log(page)).toHaveCount(1);
  await answer(page, 'ArrowLeft');
  await answer(page, 'ArrowRight');
  const three = await log(page).allTextContents();

  await log(page).nth(1).getByRole('button').dblclick();
  await expect(log(page)).toHaveText([three[0], three[2]]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(log(page)).toHaveText(three);

  await page.getByRole('button', { name: 'Start over' }).dblclick();
  await expect(log(page)).toHaveCount(0);
  await page.keyboard.press('Backspace');
  await expect(log(page)).toHaveText(three);

  await page.getByRole('button', { name: 'Start over' }).click();
  await answer(page, 'ArrowDown');
  const fourth = await log(page).textContent();
  await goTo(page, 'Learn');
  await goTo(page, 'Try it');
  await page.getByRole('button', { name: 'Restore 3 answers' }).click();
  await expect(log(page)).toHaveText([fourth, ...three]);
});

test('going by the genre on the cards is noticed, and wins a list of its own', async ({ page }) => {
  await open(page);
  for (let count = 0; count < 15; count++) {
    const [left, right] = (await page.locator('.try_card .try_genres').allTextContents()).map((text) =>
      text.includes('Comedy'),
    );
    await answer(page, left === right ? 'ArrowDown' : left ? 'ArrowLeft' : 'ArrowRight');
  }
  await expect(verdict(page).getByRole('heading')).toHaveText(/^Personalize/);
  await expect(verdict(page)).toContainText('You seem to go for Comedy');
});

test('a known item stays, a searched one comes in, and keys in a field answer nothing', async ({ page }) => {
  await open(page);
  const [unknown, known] = await answer(page, 'Shift+ArrowLeft');
  await expect(names(page).last()).toHaveText(known);
  await expect(names(page).first()).not.toHaveText(unknown);
  await answer(page, 'ArrowLeft');

  const search = page.getByRole('combobox', { name: /^Search/ });
  await search.pressSequentially('llama tipsyy');
  await expect(page.getByText('Nothing matches.')).toBeVisible();
  await search.press('Backspace');
  await search.press('Enter');
  await expect(names(page).first()).toHaveText('Tipsy Llama');
  await expect(search).not.toBeFocused();
  await search.pressSequentially('pale cr');
  await page.getByRole('option', { name: 'Pale Crypt' }).click();
  await expect(names(page)).toHaveText(['Tipsy Llama', 'Pale Crypt']);
  await expect(search).not.toBeFocused();
  await expect(log(page)).toHaveCount(2);

  await answer(page, 'ArrowLeft');
  await expect(log(page).first()).toHaveText('Tipsy Llama over Pale Crypt');
  await expectAccessible(page);
});

test('on a file of pairs a minority taste wins its own list, and the answers open as a dataset', async ({
  page,
}) => {
  await open(page);
  await answer(page, 'ArrowLeft');
  await drop(page, { name: 'dishes.csv', bytes: dishFile });
  await expect(page.getByRole('banner')).toContainText('dishes');
  await goTo(page, 'Try it');
  await settled(page);
  await expect(log(page)).toHaveCount(0);

  const rows = [];
  while (rows.length < 28) {
    const [left, right] = await names(page).allTextContents();
    const prefersLeft = dishes.indexOf(left) > dishes.indexOf(right);
    await answer(page, prefersLeft ? 'ArrowLeft' : 'ArrowRight');
    rows.push(`you,${left},${right},${Number(prefersLeft)}`);
  }
  await expect(page.getByRole('heading', { name: 'That was every pair' })).toBeVisible();
  await expect(verdict(page).getByRole('heading')).toHaveText(/^Personalize/);
  expect(new Set(await list(page, 'Yours').allTextContents())).toEqual(new Set(dishes.slice(3)));

  const file = await downloaded(page, () => page.getByRole('button', { name: 'Export as pairs' }).click());
  expect(file.trim().split('\n')).toEqual(['user,item1,item2,outcome', ...rows]);
  await drop(page, { name: 'mine.csv', bytes: file });
  await expect(page.getByRole('banner')).toContainText('mine');
  await goTo(page, 'Try it');
  await expect(page.locator('.try_card').first()).toContainText('7 comparisons');
});

test('two tabs keep each other’s answers', async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([open(page), open(other)]);
  await answer(other, 'ArrowLeft');
  await expect(log(page)).toHaveCount(1);
  await answer(page, 'ArrowRight');
  await expect(log(other)).toHaveCount(2);
});

test('a reload leaves the visitor’s weights as they were', async ({ page }) => {
  await page.goto('/#/try?n=5');
  const weights = page.getByRole('region', { name: 'Yours list' }).locator('.rankedList_weight');
  await expect(weights).toHaveCount(5);
  await expect(page).toHaveURL(/engine=/);
  const before = await weights.allTextContents();
  await page.reload();
  await expect(weights).toHaveText(before);
});
