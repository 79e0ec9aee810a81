import { Command } from 'commander';
import { describe, expect, test, vi } from 'vitest';
import { openInputs, openPaths } from '../api/files';
import { open } from '../api/open';
import { Role } from '../core/data/dataset';
import { readImport } from '../io/read/models/readImport';
import { noRealData, realData } from '../testing/realData';
import { inspect } from './inspect';
import { withReadOptions } from './readOptions';

vi.spyOn(console, 'error').mockImplementation(() => {});

test('flags become reading options, and wrong ones are named', async () => {
  const optionsFor = async (line) => {
    const flags = withReadOptions(new Command())
      .option('--seed <n>')
      .parse(line.split(' '), { from: 'user' })
      .opts();
    return (await openInputs([], flags)).options;
  };
  expect(
    await optionsFor('--seed 3 --columns item,-,user --separator tab --scale -10,10 --no-header'),
  ).toEqual({
    columns: ['item', '-', 'user'],
    separator: '\t',
    scale: [-10, 10],
    header: false,
  });
  await expect(optionsFor('--columns user,thing')).rejects.toThrow(/"columns".*thing/);
  await expect(optionsFor('--min-per-user many')).rejects.toThrow(/minPerUser/);
  await expect(openPaths(['no/such.csv'])).rejects.toThrow(/no such file/);
});

describe.skipIf(noRealData)('published data', () => {
  test.each([
    ['ml-100k.zip', 'ratings', 100_000, 943, 1682, 3.5299],
    ['ml-1m.zip', 'ratings', 1_000_209, 6040, 3706, 3.5816],
    ['ml-latest-small.zip', 'ratings', 100_836, 610, 9724, 3.5016],
    ['recbole', 'ratings', 100_000, 943, 1682, 3.5299],
    ['movietweetings', 'ratings', 100_000, 16_554, 10_506, 7.3248],
    ['jester', 'ratings', 1_810_455, 24_983, 100, 0.8798],
    ['lastfm', 'likes', 92_834, 1892, 17_632],
    ['netflix', 'ratings', 252, 228, 7],
    ['cars/prefs1.csv', 'pairs', 2675, 60, 10],
    ['preflib/00035-00000002.soc', 'pairs', 42 * 105, 42, 15],
    ['preflib/00002-00000003.toc', 'pairs', 504 * 21, 504, 7],
    ['preflib/00034-00000001.soi', 'pairs', 392 * 15, 392, 36],
  ])('%s has its published counts', async (name, kind, rows, users, items, mean) => {
    const expected = { kind, rows, users, items, ...(mean && { mean: expect.closeTo(mean, 4) }) };
    expect(JSON.parse(await inspect([realData(name)], { json: true }))).toMatchObject(expected);
  });

  test('Online Retail has its published counts if returned purchases are kept', async () => {
    const found = JSON.parse(await inspect([realData('online-retail')], { json: true, keep: ['returned'] }));
    expect(found).toMatchObject({
      rows: 266_802,
      events: 397_924,
      from: '2010-12-01T08:26:00Z',
      to: '2011-12-09T12:50:00Z',
    });
  }, 30_000);

  test.each([
    ['online-retail', [265_447, 395_234, 4329, 3651], 'Country', 'price', 'WHITE METAL LANTERN'],
    ['shop', [56_022, 120_423, 4000, 600], 'segment,country,device', 'price,category', 'Hiking Shoe 2'],
  ])('%s opens as a log, with titles and attributes', async (name, counts, ofUsers, ofItems, title) => {
    const { dataset, report } = await open([realData(name)]);
    expect([report.rows, report.events, report.users, report.items]).toEqual(counts);
    const names = [dataset.attributes, dataset.itemAttributes].map((all) =>
      all.map((one) => one.name).join(),
    );
    expect(names).toEqual([ofUsers, ofItems]);
    expect(dataset.titles).toContain(title);
  });

  // Links name these, as 0.1.0 gave them.
  test.each([
    ['ml-100k.zip', '3fd4a41b877bb90d', "Animation|Children's|Comedy"],
    ['recbole', '4f9a733bce6dc37b', "Animation|Children's|Comedy"],
    ['movietweetings', '3cafa1014581b049', 'Crime|Drama'],
    ['preflib/00035-00000002.soc', '5196f4395131ba7e', undefined],
  ])('%s keeps its fingerprint beside its genres', async (name, fingerprint, genres) => {
    const { dataset } = await open([realData(name)]);
    const first = dataset.itemAttributes.find((one) => one.name === 'genres')?.values[0];
    expect([dataset.fingerprint, first]).toEqual([fingerprint, genres]);
  });

  test('MovieLens 100K has titles, attributes and folds', async () => {
    const { dataset } = await open([realData('ml-100k.zip')]);
    expect(dataset).toMatchObject({ name: 'MovieLens 100K', family: 'ml-100k' });
    expect(dataset.titles).toContain('Les Misérables (1995)');
    expect(dataset.attributes.map(({ values }) => values[81])).toEqual(['50', 'M', 'programmer']);
    const tests = Object.values(dataset.folds).map(
      (roles) => roles.filter((role) => role === Role.test).length,
    );
    expect(tests).toEqual([20_000, 20_000, 20_000, 20_000, 20_000, 9430, 9430]);
    const given = await open([realData('ml-100k/u1.base')], { test: realData('ml-100k/u1.test') });
    expect(given.dataset.folds.test.join()).toBe(dataset.folds.u1.join());
    expect(await inspect([realData('ml-100k')], {})).toMatch(/100,000 ratings[^]*separator: tab/);
  });

  test('Spark’s lists are the ranking that its factors give', async () => {
    const { dataset } = await open([realData('ml-100k')]);
    const load = async (name) => (await readImport(await openPaths([realData(name)]), dataset)).output;
    const [{ size, user, item }, lists] = [
      await load('spark/als-model'),
      await load('spark/recommendations'),
    ];
    for (let at = 0; at < 10 * lists.depth; at++) {
      const [row, column] = [Math.floor(at / lists.depth) * size, lists.item[at] * size];
      const product = user
        .subarray(row, row + size)
        .reduce((sum, value, k) => sum + value * item[column + k], 0);
      expect(lists.score[at]).toBeCloseTo(product, 4);
    }
  });
});
