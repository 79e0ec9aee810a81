import type { Assets } from '../../core/market/frontiers';
import { correlationMatrix } from '../../core/portfolio/correlation';
import { Refusal } from '../../core/refusal';
import { parseNumber } from '../read/tables/numbers';
import type { GridRow } from '../read/tables/table';
import { checkAssetCount } from './assetCount';

/** The OR-Library's figures are of weekly returns. */
export const weeksPerYear = 52;

function numbersIn({ cells, line }: GridRow, form: string[]): number[] {
  const numbers = cells
    .join(' ')
    .trim()
    .split(/\s+/)
    .map((text) => parseNumber(text));
  if (numbers.length === form.length && numbers.every((value) => value !== undefined)) return numbers;
  throw new Refusal(`line ${line} should hold “${form.join(' ')}”, as in an OR-Library file.`);
}

/** A count, a line “mean sd” for each asset, then a line “i j correlation” for each pair (Chang et al. 2000). */
export function readOrLibrary([first, ...rows]: GridRow[]): Assets {
  const [count] = numbersIn(first, ['count']);
  checkAssetCount(count);
  const assets = rows.slice(0, count).map((row) => {
    const [mean, deviation] = numbersIn(row, ['mean', 'sd']);
    if (deviation < 0) throw new Refusal(`line ${row.line} has a standard deviation below 0.`);
    return { mean, deviation };
  });
  const pairs = new Map<string, number>();
  for (const row of rows.slice(count)) {
    const [i, j, rho] = numbersIn(row, ['i', 'j', 'correlation']);
    if (Math.abs(rho) > 1 || ![i, j].every((asset) => assets[asset - 1]))
      throw new Refusal(
        `line ${row.line} needs two assets from 1 to ${count} and a correlation from −1 to 1.`,
      );
    pairs.set(`${Math.min(i, j)} and ${Math.max(i, j)}`, rho);
  }
  return {
    names: assets.map((_, k) => `Asset ${k + 1}`),
    mu: assets.map(({ mean }) => mean * weeksPerYear),
    sigma: assets.map(({ deviation }) => deviation * Math.sqrt(weeksPerYear)),
    correlation: correlationMatrix(count, (i, j) => {
      const pair = `${j + 1} and ${i + 1}`;
      const rho = pairs.get(pair);
      if (rho === undefined) throw new Refusal(`the correlation of assets ${pair} is missing.`);
      return rho;
    }),
  };
}
