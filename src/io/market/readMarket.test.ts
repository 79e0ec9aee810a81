import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { frontierPoint } from '../../core/portfolio/path';
import { toleranceForMean } from '../../testing/toleranceForMean';
import { solveMarket } from '../../core/market/solveMarket';
import { expectClose } from '../../testing/expectClose';
import { noRealData, realData } from '../../testing/realData';
import { describeJumps } from '../../core/market/jumps';
import { readDates } from './dates';
import { weeksPerYear } from './orLibrary';
import { readMarket } from './readMarket';

const read = (body) => readMarket({ path: 'market.csv', blob: new Blob([body]) });
const solve = async (body, choices = {}) => solveMarket({ market: (await read(body)).market, ...choices });

const prices = `Date,A,B
2024-01-31,100,50
2024-02-29,110,50
2024-03-31,99,55
2024-04-30,108.9,55
2024-05-31,119.79,49.5
`;
const returns = 'Month,A,B\n2024-02,0.1,0\n2024-03,-0.1,0.1\n2024-04,0.1,0\n2024-05,0.1,-0.1\n';

test.each([
  ['prices', prices],
  ['returns', returns],
  [
    'prices, newest first, with semicolons, decimal commas and a title',
    'Kurse\n\nDatum;A;B\n31.05.2024;119,79;49,5\n30.04.2024;108,9;55\n31.03.2024;99;55\n29.02.2024;110;50\n31.01.2024;100;50\n',
  ],
  ['prices with currency signs', prices.replace(/,(?=\d)/g, ',€')],
  ['prices under three header rows', prices.replace('Date,A,B', 'Price,Close,Close\nTicker,A,B\nDate,,')],
  [
    'returns with row numbers, remarks, brackets and the date last',
    ',A,B,Remark,Date\n0,0.1,0,ok,2024-02\n1,(0.1),0.1,,2024-03\n2,0.1,0,,2024-04\n3,0.1,(0.1),ok,2024-05\n',
  ],
  ['percent signs', 'Month,A,B\n2024-02,10%,0%\n2024-03,-10%,10%\n2024-04,10%,0%\n2024-05,10%,-10%\n'],
  ['percent without signs', ',A,B\n202402,10,0\n202403,-10,10\n202404,10,0\n202405,10,-10\n'],
])('%s give the yearly figures worked out by hand', async (_, body) => {
  const { frontiers, sample } = await solve(body);
  expect(frontiers.names).toEqual(['A', 'B']);
  expect(sample).toMatchObject({ periods: 4, perYear: 12 });
  expectClose(frontiers.mu, [0.6, 0]);
  expectClose(frontiers.covariance, [
    [0.12, -0.08],
    [-0.08, 0.08],
  ]);
});

test.each(['', '0', 'NA'])(
  'an asset that has “%s” before its listing is left out of a wider window',
  async (gap) => {
    const late = prices
      .replace('B', 'B,C')
      .replace(/(?<=\d)\n/g, (_, at) => (at < 50 ? `,${gap}\n` : ',7\n'));
    const { frontiers, sample } = await solve(late);
    expect(sample.leftOut).toEqual(['C']);
    expectClose(frontiers.mu, [0.6, 0]);
  },
);

test('the fingerprint follows the numbers, not their spelling', async () => {
  const { id } = await read(prices);
  expect((await read(prices.replaceAll(',', '\t').replaceAll('\n', '\r\n'))).id).toBe(id);
  expect((await read(prices.replace('110', '111'))).id).not.toBe(id);
});

test('two equal columns are shrunk, and say so', async () => {
  const { frontiers, repair } = await solve(prices.replace(/,([\w.]+)\n/g, ',$1,$1\n'));
  expect(repair).toBeGreaterThan(0);
  expect(frontiers.short).toBeDefined();
});

test.each([
  [prices.replace('110', 'high'), /line 3 has “high” under A/],
  [prices.replace('2024-02-29', '2024-02-30'), /line 3 has “2024-02-30” where a date belongs/],
  [prices.replace('2024-02-29', '2024-01-31'), /line 3 repeats the date/],
  [prices.replace('Date,A,B\n', ''), /must name the assets/],
  ['A,B\n1,2\n3,4\n', /no dates/],
  ['Date,Open,High,Low,Close\n2024-01-02,1,2,1,2\n', /one column of closing prices/],
  ['Date,A,B\n01/02/2024,1,2\n01/03/2024,2,3\n', /day or the month first. Write the dates as/],
  [`Date${',x'.repeat(251)}\n2024-01-02${',1'.repeat(251)}\n`, /limit of 250/],
  ['2\n.1 .2\n.1 .3\n1 1 1\n2 2 1\n', /assets 1 and 2 is missing/],
  ['2\n.1 .2\n.1 .3\n1 2 1.5\n', /line 4 needs/],
])('refuses file %#, naming the cause', (body, message) => expect(read(body)).rejects.toThrow(message));

const fixture = (name) => readFileSync(new URL(`../../testing/markets/${name}`, import.meta.url));

describe('a dirty market never changes the answer in silence', () => {
  const clean = String(fixture('clean.csv'));
  const muOf = async (body, choices = {}) => (await solve(body, choices)).frontiers.mu;
  /** The clean file, with A's prices from a date on divided by a split's ratio. */
  const split = (ratio) =>
    clean.replace(
      /^(\d[\d-]+),([\d.]+)/gm,
      (_, date, price) => `${date},${date < '2022-06-01' ? price : price / ratio}`,
    );

  test('the clean file has its rewards, and no jumps', async () => {
    const { frontiers, sample } = await solve(clean);
    expectClose(frontiers.mu.slice(0, 2), [0.105, 0.444], 5e-4);
    expect(sample.jumps).toEqual([]);
  });

  test.each([
    ['a price of a hundred times', fixture('price-100x.csv'), /A rises by a factor of 99.4 on 2022-08-01/],
    ...[2, 3, 10, 0.2].map((ratio) => [
      `a split of ${ratio} for 1`,
      split(ratio),
      /^A .* on 2022-06-01.*split/,
    ]),
  ])('%s is named, in the fit or after it, and gives no portfolio unasked', async (_, body, message) => {
    for (const choices of [{}, { to: '2022-04-01', holdTo: '2023-01-01' }, { columns: [1, 2], index: 0 }])
      await expect(solve(body, choices)).rejects.toThrow(message);
    expect(describeJumps((await solve(body, { keepJumps: true })).sample.jumps)).toMatch(message);
    expect(await muOf(body, { columns: [1, 2] })).toEqual((await muOf(clean)).slice(1));
    expect(await muOf(body, { to: '2022-04-01' })).toEqual(await muOf(clean, { to: '2022-04-01' }));
  });

  test('a split of 3 for 2 is named', async () =>
    expect(describeJumps((await solve(split(1.5))).sample.jumps)).toMatch(/^A falls .* 2022-06-01/));

  test('negative prices are prices, and are named', async () => {
    const { market, notes } = await read(fixture('negative-prices.csv'));
    expect(market.quantity).toBe('prices');
    expect(notes).toEqual([expect.stringMatching(/^A has 30 prices below 0, the first on 2022-01-03/)]);
    expect(solveMarket({ market }).sample.periods).toBe(269);
  });

  test('an asset that trades at weekends joins the others on their days', async () => {
    const { frontiers, sample } = await solve(fixture('weekend-asset.csv'));
    expect(sample).toMatchObject({ periods: 299, perYear: 252, leftOut: [] });
    expectClose(frontiers.mu.slice(0, 2), (await muOf(clean)).slice(0, 2));
  });

  test('a row for each date and asset, or a header that is one short, gives the clean prices', async () => {
    const { id } = await read(clean);
    const long = String(fixture('long.csv'));
    const download = long.replace('close', 'volume,close').replace(/(,[ABC]),/g, '$1,7,');
    const trailing = clean.replace('Date', 'Tag').replace(/(?<=\d)$/gm, ',');
    for (const body of [long, download, clean.replace('Date,', ''), trailing])
      expect((await read(body)).id).toBe(id);
  });

  test.each([
    ['one-asset.csv', /Eröffnung, Hoch, Tief and Schluss are .* one asset. A market needs two or more/],
    ['intraday.csv', /prices are within a day/],
  ])('%s is refused for what it is', (name, message) => expect(read(fixture(name))).rejects.toThrow(message));

  test('reversed dates are blamed, not the prices', () =>
    expect(solve(clean, { from: '2022-06-01', to: '2022-03-01' })).rejects.toThrow(
      /start on 2022-06-01, after it ends/,
    ));
});

describe('files as programs save them', () => {
  const open = (name) =>
    readMarket({
      path: name,
      blob: new Blob([fixture(name)]),
    });

  test.each([
    ['yfinance6.csv', ['AAA', 'BBB', 'CCC', 'DDD', 'EEE', 'FFF'], [100.95, 101.09]],
    ['yfinance2.parquet', ['AAA', 'BBB'], [101.24, 99.16]],
  ])('%s opens as its closing prices', async (name, names, first) => {
    const { market, notes } = await open(name);
    expect(market).toMatchObject({ names, quantity: 'prices' });
    expect([0, 1].map((k) => market.series[k].values[0])).toEqual(first);
    expect(notes).toEqual([expect.stringMatching(/closing prices/)]);
  });

  test.each([
    ['by ticker', 'Ticker,LOW,LOW,LOW,OPEN,OPEN,OPEN\nPrice,Close,Adj Close,Volume,Close,Adj Close,Volume'],
    ['with merged cells', ',LOW,,,OPEN,,\nDate,Close,Adj Close,Volume,Close,Adj Close,Volume'],
    ['with suffixes', 'Date,LOW.Close,LOW.Adjusted,LOW.Volume,OPEN.Close,OPEN.Adjusted,OPEN.Volume'],
    ['with prefixes', 'Date,Close_LOW,Adj Close_LOW,Volume_LOW,Close_OPEN,Adj Close_OPEN,Volume_OPEN'],
  ])('a download %s gives its adjusted prices', async (_, header) => {
    const { market } = await read(`${header}\n2024-01-02,1,2,3,4,5,6\n2024-01-03,1,2,3,4,5,6\n`);
    expect(market.names).toEqual(['LOW', 'OPEN']);
    expect(market.series.map(({ values }) => values[0])).toEqual([2, 5]);
  });

  test('tickers that look like fields stay assets', async () =>
    expect((await read(prices.replace('A,B', 'LOW,OPEN'))).market.names).toEqual(['LOW', 'OPEN']));

  test('the fields of one asset are no market', () =>
    expect(open('alphavantage_py.csv')).rejects.toThrow(/prices of one asset/));

  test('a return below −1 is in percent', async () =>
    expect((await open('french_daily_calm.csv')).market.quantity).toBe('percent'));

  test('of two tables the first is read, and that is said', async () => {
    const { market, notes } = await open('french_monthly.csv');
    expect(market).toMatchObject({ names: ['Mkt-RF', 'SMB', 'HML', 'RF'], quantity: 'percent' });
    expect(market.dates).toHaveLength(12);
    expect(notes).toEqual(['Only the first table was read; another starts on line 18.']);
  });

  test.each(['dividend-rows-few.csv', 'dividend-rows.csv', 'usmonth.csv', 'monname.csv'])(
    '%s is as market-plain.csv',
    async (name) => {
      const [solved, plain] = (await Promise.all([name, 'market-plain.csv'].map(open))).map(({ market }) =>
        solveMarket({ market }),
      );
      expect(solved.sample).toEqual({ ...plain.sample, perYear: 12 });
      expect(solved.frontiers.covariance).toEqual(plain.frontiers.covariance);
      expect(solved.frontiers.mu[0]).toBeCloseTo(0.1046, 4);
    },
  );

  test('a zone may be a fixed offset', async () => {
    expect(readDates(['2024-01-01T15:00:00Z'], '+09:00')).toEqual(['2024-01-02']);
    expect(readDates(['2024-01-02T03:00:00Z'], '-03:30')).toEqual(['2024-01-01']);
    expect((await open('fixed-offset.parquet')).market.dates[0]).toBe('2020-01-01');
  });

  test('dates are those of the file’s time zone', async () =>
    expect((await open('berlin.parquet')).market.dates[0]).toBe('2024-01-01'));
});

test('a window without data is refused', () =>
  expect(solve(prices, { from: '2030-01-01' })).rejects.toThrow(/Choose other dates/));

describe.skipIf(noRealData)('real markets', () => {
  test.each([1, 2])('port%i has the published long-only frontier', async (number) => {
    const { upper } = (await solve(readFileSync(realData(`or-library/port${number}.txt`)))).frontiers.long;
    const published = readFileSync(realData(`or-library/portef${number}.txt`), 'utf8')
      .trim()
      .split('\n');
    const errors = published.map((line) => {
      const [mean, variance] = line
        .trim()
        .split(/\s+/)
        .map((text) => weeksPerYear * Number(text));
      return Math.abs(frontierPoint(upper, toleranceForMean(upper, mean)).variance / variance - 1);
    });
    expect(errors).toHaveLength(2000);
    expect(Math.max(...errors)).toBeLessThanOrEqual(1e-5);
  });

  test('stocks that were listed late are not read as zero prices', async () => {
    const body = readFileSync(realData('asset-prices/stock_prices.csv'));
    const { frontiers, sample } = await solve(body);
    expect(sample).toMatchObject({ from: '2014-09-19', perYear: 252, leftOut: [] });
    expect(frontiers.names).toHaveLength(20);
    expect(Math.max(...frontiers.sigma)).toBeLessThan(1);
    const wider = await solve(body, { from: '2000-01-01', keepJumps: true });
    expect(wider.sample.leftOut).toEqual(['GOOG', 'FB', 'BABA', 'GM', 'UAA', 'SHLD', 'MA']);
  });
});
