import { writeFileSync } from 'node:fs';
import { downloaded, drop, expect, expectAccessible, goTo, settled, tangency, test } from './support/page';

/** Synthetic ratings of 14 items by 15 users of two tastes. */
const ratings = [
  'user,item,rating',
  ...Array.from({ length: 210 }, (_, row) => {
    const [user, item] = [row % 15, Math.floor(row / 15)];
    return `${user},${item},${((user + item) % 2 ? 1 : 3) + ((user * 7 + item * item) % 3)}`;
  }),
].join('\n');

/** Twelve rankings of four items, which make six comparisons each. */
const pairs = [
  'user,winner,loser',
  ...Array.from({ length: 12 }, (_, user) =>
    ['ab', 'ac', 'ad', 'bc', 'bd', 'cd'].map(([one, other]) =>
      user % 3 ? `${user},${one},${other}` : `${user},${other},${one}`,
    ),
  ).flat(),
].join('\n');

async function openPapers(page, name, bytes) {
  await page.goto('/#/learn');
  await drop(page, { name: `${name}.csv`, bytes });
  await expect(page.getByRole('banner')).toContainText(name);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Preset').selectOption('kalloori');
  await page.keyboard.press('Escape');
  await goTo(page, 'Papers');
  await expect(page.getByRole('region', { name: 'Ordering pairs' })).toBeVisible();
  await settled(page);
}

test('on ratings, both tables hold the command line’s figures beside the paper’s', async ({ page }, info) => {
  await openPapers(page, 'tastes', ratings);
  const path = info.outputPath('tastes.csv');
  writeFileSync(path, ratings);
  const { rows } = tangency('evaluate', path, '--preset', 'kalloori', '--given', '10');

  const cpr = page.getByRole('region', { name: 'Finding liked items' }).getByRole('row', { name: /^CPR 0/ });
  await expect(cpr.getByRole('cell').nth(3)).toHaveText(`${rows[0].measures['MAP@10'].toFixed(4)} (0.014)`);
  await expect(page.getByText('That is other data')).toHaveCount(2);

  const exports = page.getByRole('group', { name: 'Export given-n-pairs' });
  const file = await downloaded(page, () => exports.getByRole('button', { name: 'CSV' }).click());
  const [head, ...lines] = file
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const column = head.indexOf('Pooled RankHit at N = 10');
  expect(lines.map((cells) => [cells[0].replace(' †', ''), Number(cells[column])])).toEqual(
    rows.map(({ name, measures }) => [name, measures.RankHit]),
  );

  await page.getByLabel('Measure', { exact: true }).selectOption('MRR');
  await expect(page.getByRole('img', { name: /^MRR against N/ })).toBeVisible();
});

test('on a few pairs, Papers shows the values of N that fit and says what is missing', async ({ page }) => {
  await openPapers(page, 'rankings', pairs);
  await expect(page.getByText(/^Given \d+: means/)).toHaveText([/^Given 5:/]);
  await expect(page.getByRole('rowheader')).toHaveText([
    'CPR',
    'MFP †',
    'NN-GK †',
    'NN-EDRC †',
    'POP',
    'CPR (printed loss)',
  ]);
  await expect(page.getByText('Table 2 needs held-out ratings')).toBeVisible();
  await expect(page.getByText('MPAIR and Yahoo Music data cannot be had')).toBeVisible();
  await expectAccessible(page);
});
