import { InvalidArgumentError, Option, type Command } from 'commander';
import { sum } from 'd3';
import { openPaths } from '../api/files';
import type { Result } from '../api/result';
import { alphaOf } from '../core/market/capm';
import { quantities, type Quantity } from '../core/market/market';
import { namedPortfolios, type NamedPortfolio } from '../core/market/portfolios';
import { solveMarket, type MarketOptions } from '../core/market/solveMarket';
import { risk, type Moments } from '../core/portfolio/moments';
import { sharpeIfRisky } from '../core/portfolio/sharpe';
import { Refusal } from '../core/refusal';
import { weeksPerYear } from '../io/market/orLibrary';
import { readMarket } from '../io/market/readMarket';
import { parseNumber } from '../io/read/tables/numbers';
import { toText } from '../io/write/table';
import {
  assetTable,
  heldFinding,
  marketBasis,
  marketWarnings,
  noMaximumSharpe,
  portfolioTable,
} from '../reports/market';

interface MarketFlags extends Omit<MarketOptions, 'index'> {
  assets?: string;
  rate: number;
  short?: boolean;
  index?: string;
  mix?: number[];
  numbers?: Quantity;
}

function date(text: string): string {
  if (new Date(text).toJSON()?.slice(0, 10) !== text)
    throw new InvalidArgumentError('Write a date as 2024-01-31.');
  return text;
}

/** Reads 0.25 or 25%. */
const fraction = (low: number, high: number) => (text: string) => {
  const value = (parseNumber(text.replace('%', '').trim(), '.') ?? NaN) / (text.includes('%') ? 100 : 1);
  if (!(value >= low && value <= high))
    throw new InvalidArgumentError(`Give a fraction from ${low} to ${high}, or a percentage with its sign.`);
  return value;
};

export const withMarketOptions = (command: Command): Command =>
  command
    .option('--assets <names>', 'the assets to use, as A,B,C')
    .option('--from <date>', 'the first date to fit on', date)
    .option('--to <date>', 'the last date to fit on', date)
    .option('--hold-to <date>', 'hold the portfolios from --to up to this date', date)
    .option('--rate <fraction>', 'the yearly risk-free rate', fraction(-0.05, 0.2), 0.02)
    .option('--cap <fraction>', 'the largest weight of one asset', fraction(0, 1))
    .addOption(new Option('--short', 'allow short positions').conflicts('cap'))
    .option('--shrink', 'shrink Σ as Ledoit and Wolf do')
    .option('--index <name>', 'add betas and alphas against this column, or against “equal” weights')
    .option('--mix <weights>', 'your own weights, one for each asset, as 0.5,0.3,0.2', (text) =>
      text.split(',').map(fraction(-20, 20)),
    )
    .addOption(
      new Option('--numbers <kind>', 'what the file holds, if it is read wrongly').choices(quantities),
    )
    .option('--keep-jumps', 'take a price that halves or doubles at once as real')
    .option('--json', 'print JSON');

function columnNamed(name: string, names: string[]): number {
  const column = names.indexOf(name.trim());
  if (column < 0) throw new Refusal(`There is no asset “${name}”. The file has ${names.join(', ')}.`);
  return column;
}

function checkMix(mix: number[], names: string[]): void {
  if (mix.length !== names.length)
    throw new Refusal(`--mix needs one weight for each of ${names.join(', ')}.`);
  const total = sum(mix);
  if (Math.abs(total - 1) > 1e-6)
    throw new Refusal(`The weights of --mix sum to ${Number(total.toFixed(6))}, not 1.`);
}

export async function market(path: string, flags: MarketFlags): Promise<Result> {
  const { assets, index, numbers, rate, short = false, mix, ...options } = flags;
  if (options.holdTo && !options.to)
    throw new Refusal('--hold-to needs --to, the date on which the fit ends and the holding starts.');
  const files = await openPaths([path]);
  if (files.length !== 1) throw new Refusal(`A market is one file, and ${path} holds ${files.length}.`);
  const { market, notes } = await readMarket(files[0]);
  const named = (name: string) => columnNamed(name, market.names);
  const solved = solveMarket({
    ...options,
    market,
    quantity: numbers,
    columns: assets === undefined ? undefined : [...new Set(assets.split(',').map(named))],
    index: index === undefined || index === 'equal' ? index : named(index),
  });
  const { frontiers, sample, held, betas, intensity } = solved;
  if (mix) checkMix(mix, frontiers.names);
  const choices = { ...solved, short, riskFree: rate, money: true, weights: mix };
  const portfolios = namedPortfolios(choices);
  const all = Object.values(portfolios);
  const quantity = 'dates' in market ? (numbers ?? market.quantity) : undefined;
  const figures = (moments: Moments) => ({
    mean: moments.mean,
    sd: risk(moments),
    sharpe: sharpeIfRisky(moments, rate) ?? null,
  });
  const described = (one?: NamedPortfolio) =>
    one && {
      weights: one.weights,
      ...figures(one),
      held: one.held?.ruinedOn ? { ruinedOn: one.held.ruinedOn } : one.held && figures(one.held),
    };
  return {
    json: {
      assets: frontiers.names,
      periodsPerYear: sample?.perYear ?? weeksPerYear,
      numbers: quantity,
      from: sample?.from,
      to: sample?.to,
      heldTo: held?.ends.at(-1),
      rate,
      shrinkage: intensity,
      mu: frontiers.mu,
      covariance: frontiers.covariance,
      index: betas?.index.name,
      beta: betas?.assets.map(({ beta }) => beta),
      alpha: betas?.assets.map((asset) => alphaOf(asset, betas.index.mu, rate)),
      portfolios: {
        maximumSharpe: described(portfolios.sharpe),
        minimumVariance: described(portfolios.minimum),
        equal: described(portfolios.equal),
        mix: described(portfolios.mix),
      },
    },
    text: [
      marketBasis(solved) + (quantity ? ` The numbers are read as ${quantity}.` : ''),
      held && heldFinding(held, portfolios, rate),
      `In % a year${held ? ', promised → delivered' : ''}, at a risk-free rate of ${Number((100 * rate).toFixed(4))} %:`,
      toText(portfolioTable(all, choices)),
      toText(assetTable(solved, all, rate)),
    ]
      .filter(Boolean)
      .join('\n\n'),
    warnings: [...notes, ...marketWarnings(solved), ...(portfolios.sharpe ? [] : [noMaximumSharpe])],
  };
}
