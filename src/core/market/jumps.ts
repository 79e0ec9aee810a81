import { format, median } from 'd3';
import { listed } from '../numbers';
import type { DatedReturns } from './returns';

/** A move of a price that is more like a wrong number, or a split that was not adjusted, than a return. */
export interface Jump {
  name: string;
  date: string;
  /** The price after it, over the price before. */
  factor: number;
}

/** The smallest common splits, 3 for 2 and 2 for 1, with room for a day's own move. */
const [leastSplit, leastHalving] = [1.4, 1.8];

/** Six median moves are four standard deviations. A tenfold move is a jump for any asset. */
const [usualMoves, alwaysJump] = [6, 10];

/** Real prices do fall by a third, but they seldom halve or double at once. */
export const isGrave = ({ factor }: Jump): boolean => Math.max(factor, 1 / factor) >= leastHalving;

export const jumpsIn = ({ names, values, ends }: DatedReturns): Jump[] =>
  values.flatMap((returns, asset) => {
    const sizes = returns.map((gain) => Math.abs(Math.log1p(gain)));
    const unusual = Math.min(usualMoves * median(sizes)!, Math.log(alwaysJump));
    return [...sizes.keys()]
      .filter((t) => sizes[t] > unusual)
      .map((t) => ({ name: names[asset], date: ends[t], factor: 1 + returns[t] }))
      .filter((jump) => isGrave(jump) || jump.factor < 1 / leastSplit);
  });

export function describeJumps(jumps: Jump[]): string {
  const told = jumps
    .slice(0, 3)
    .map(
      ({ name, date, factor }) =>
        `${name} ${factor > 1 ? 'rises' : 'falls'} by a factor of ${format(',.3~r')(Math.max(factor, 1 / factor))} on ${date}`,
    );
  if (jumps.length > 3) told.push(`there are ${jumps.length - 3} more such jumps`);
  return `${listed(told)}. A wrong price, or a split that was not adjusted, looks like that.`;
}
