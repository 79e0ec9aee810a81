import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, expect, test } from 'vitest';
import { expectClose } from '../testing/expectClose';
import { noRealData, realData } from '../testing/realData';
import reference from '../testing/reference/market.json';
import { market, withMarketOptions } from './market';

const folder = mkdtempSync(join(tmpdir(), 'market-'));
const prices = join(folder, 'prices.csv');
writeFileSync(prices, reference.prices);
afterAll(() => rmSync(folder, { recursive: true }));

async function run(line, path = prices) {
  const command = withMarketOptions(new Command())
    .exitOverride()
    .configureOutput({ writeErr() {} });
  return market(path, command.parse(line.split(' '), { from: 'user' }).opts());
}
const fit = `--assets A,B,C,D,E,F,G,H --to ${reference.to} --hold-to ${reference.holdTo}`;
const flagsOf = ({ cap, shrink, short }) =>
  [fit, cap && `--cap ${cap}`, shrink && '--shrink', short && '--short'].filter(Boolean).join(' ');
const figures = ({ mean, sd, sharpe }) => [mean, sd, sharpe];

test.each(reference.cases)(
  'with $flags, what is promised and delivered matches the reference',
  async (one) => {
    const { json } = await run(flagsOf(one.flags));
    expect(json).toMatchObject({ periodsPerYear: 12, to: reference.to, heldTo: reference.holdTo });
    expectClose(
      [json.mu, json.covariance],
      [reference.mu, one.flags.shrink ? reference.shrunk : reference.covariance],
      1e-12,
    );
    if (one.flags.shrink) expectClose(json.shrinkage, reference.shrinkage, 1e-12);
    for (const [id, wanted] of Object.entries(one.portfolios)) {
      const got = json.portfolios[id];
      expectClose(
        [got.weights, figures(got), figures(got.held)],
        [wanted.weights, figures(wanted), figures(wanted.held)],
        1e-6,
      );
    }
  },
);

test('betas and alphas are those of a regression on the index, which need not be among the assets', async () => {
  const { json } = await run(`${fit} --index Index --shrink`);
  expectClose([json.beta, json.alpha], [reference.beta, reference.alpha], 1e-10);
  expectClose((await run(`${fit} --index equal`)).json.beta, reference.betaOnEqual, 1e-10);
  expectClose((await run('--index Index')).json.beta.at(-1), 1);
});

test('a mix follows the order of --assets', async () => {
  const { json, text } = await run(`--assets C,A --to ${reference.to} --mix 25%,0.75`);
  expectClose(json.portfolios.mix.mean, 0.25 * reference.mu[2] + 0.75 * reference.mu[0]);
  expect(text).toMatch(/^C .* 25\.0$/m);
});

test.each([
  ['--assets A,Z', /no asset “Z”/],
  ['--assets A,A', /at least two/],
  ['--cap 0.1', /9 assets cannot hold all the money. The cap must be at least 11.12 %/],
  ['--cap 25', /fraction from 0 to 1/],
  ['--cap 0.5 --short', /cannot be used with/],
  ['--to 2015-02-30', /Write a date as/],
  ['--hold-to 2018-01-01', /needs --to/],
  ['--to 2015-12-31 --hold-to 2015-06-30', /End the fit earlier/],
  ['--assets A,B --mix 0.5,0.4', /sum to 0.9/],
  ['--mix 0.5,0.5', /one weight for each/],
])('%s is refused', (line, message) => expect(run(line)).rejects.toThrow(message));

test.skipIf(noRealData)('on real prices, maximum Sharpe promises more than it delivers', async () => {
  const { text } = await run(
    '--to 2016-06-30 --hold-to 2018-04-11',
    realData('asset-prices/stock_prices.csv'),
  );
  expect(text).toMatch(/promised a Sharpe ratio of 1\.60\..*it delivered 0\.99\./);
});

test('a jump stops the command, and stays a warning once it is kept', async () => {
  const path = 'src/testing/markets/price-100x.csv';
  await expect(run('--json', path)).rejects.toThrow(/--keep-jumps/);
  expect((await run('--keep-jumps', path)).warnings).toContainEqual(expect.stringMatching(/^A rises/));
});

test('a portfolio that loses everything is said to, and delivers no figures', async () => {
  const path = join(folder, 'ruin.csv');
  // 3 × −30 % − 2 × 10 % is −110 %.
  writeFileSync(
    path,
    'Month,A,B\n2024-01,1%,2%\n2024-02,-1%,0%\n2024-03,2%,-1%\n2024-04,1%,1%\n2024-05,1%,1%\n2024-06,-30%,10%\n2024-07,50%,0%\n',
  );
  const { json, text } = await run('--to 2024-04-01 --hold-to 2024-07-01 --short --mix 3,-2', path);
  expect(json.portfolios.mix.held).toEqual({ ruinedOn: '2024-06-01' });
  expect(text).toMatch(/^Your mix( .* → lost){3}$/m);
});

test.skipIf(noRealData)('fitted on 2008 with short positions, maximum Sharpe is wiped out', async () => {
  const { text } = await run(
    '--from 2008-01-01 --to 2008-12-31 --hold-to 2018-04-11 --short',
    realData('asset-prices/stock_prices.csv'),
  );
  expect(text).toMatch(/Held from 2008-12-31, it lost everything on 2009-01-08\./);
});
