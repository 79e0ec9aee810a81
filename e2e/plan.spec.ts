import { csvParse, group } from 'd3';
import { shortTitle } from '../src/core/data/titles';
import { noRealData, realData } from '../src/testing/realData';
import { button, enter, region, servedTitles, userField } from './support/controls';
import { downloaded, drop, expect, goTo, settled, test } from './support/page';

const opening = (name, more) => async (page) => {
  test.skip(noRealData, 'TANGENCY_DATA is not set');
  await page.goto('#/learn');
  await drop(page, ...name.map(realData));
  await expect(page).toHaveURL(/[?&]data=[0-9a-f]{16}/);
  if (more) await page.goto(page.url().replace('split=random', more));
};

for (const [name, open, pays] of [
  ['the demo', (page) => page.goto('#/explore?v=3&tune=false'), true],
  ['the shop', opening(['shop/events.csv.gz', 'shop/products.csv', 'shop/customers.csv']), true],
  ['a timeline that does not pay', opening(['ml-100k.zip'], 'split=time'), false],
]) {
  test(`on ${String(name)}, Explore, Population, a case study and the export agree about ten users`, async ({
    page,
  }) => {
    await open(page);
    await goTo(page, 'Results');
    const lists = group(
      csvParse(await downloaded(page, () => button(page, 'The lists as scored').click())),
      ({ user }) => user,
    );
    await goTo(page, 'Population');
    await expect(button(page, 'Export CSV')).toBeEnabled();
    await settled(page);
    const scored = csvParse(await downloaded(page, () => button(page, 'Export CSV').click())).filter(
      (row) => row['What happened'] !== 'Not scored',
    );
    const ten = [...group(scored, (row) => row['What happened']).values()].flatMap((rows, _, all) =>
      rows.slice(0, Math.ceil(10 / all.length)),
    );
    expect(ten.some((row) => row['What happened'].endsWith('won'))).toBe(pays);

    for (const row of ten) {
      const titles = lists.get(row.User).map(({ title }) => title);
      await goTo(page, 'Explore');
      await enter(userField(page), row.User);
      await expect.poll(() => servedTitles(page)).toEqual(titles);
      const ticks = (part) => page.locator(`li[data-own="true"] > ${part} .hit`).count();
      expect((await ticks('button')) - (await ticks('span'))).toBe(Number(row['Extra hits']));

      await button(region(page, 'Verdict'), 'Pin').click();
      await goTo(page, 'Case studies');
      const drawn = (side) =>
        page
          .locator(`[data-figure="case-study"] [data-fixed][data-label*="${side}"]`)
          .evaluateAll((all) => all.map(({ dataset }) => dataset.text));
      await expect.poll(() => drawn('personalized')).toEqual(titles.map(shortTitle));
      await button(page, 'Remove panel (a)').click();
    }
  });
}
