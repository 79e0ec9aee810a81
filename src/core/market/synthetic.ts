import { seeded } from '../random';
import { centred } from './estimate';
import type { History } from './market';

/** Each sector's yearly reward, its tie to the whole market, and the yearly risk that is its own. */
export const sectors: [name: string, mu: number, beta: number, ownRisk: number][] = [
  ['Bonds', 0.035, -0.05, 0.06],
  ['Gold', 0.045, -0.1, 0.17],
  ['Utilities', 0.06, 0.5, 0.12],
  ['Food', 0.07, 0.6, 0.11],
  ['Health', 0.085, 0.75, 0.14],
  ['Property', 0.075, 0.9, 0.16],
  ['Retail', 0.085, 1, 0.15],
  ['Industry', 0.095, 1.1, 0.13],
  ['Banks', 0.09, 1.3, 0.17],
  ['Energy', 0.1, 1, 0.23],
  ['Airlines', 0.08, 1.4, 0.24],
  ['Software', 0.135, 1.35, 0.2],
];

export const marketRisk = 0.15;

/** Thirty years of invented monthly returns, from a model with one market factor. */
export function syntheticMarket(): History {
  const rng = seeded('market');
  const dates = Array.from({ length: 360 }, (_, month) =>
    new Date(Date.UTC(1995, month + 1, 0)).toISOString().slice(0, 10),
  );
  // Centred, so that the whole history has the rewards above and a shorter window shows the error of estimating them.
  const shocks = (yearlyRisk: number) =>
    centred(Float64Array.from(dates, () => (yearlyRisk / Math.sqrt(12)) * rng.normal()));
  const market = shocks(marketRisk);
  return {
    names: sectors.map(([name]) => name),
    dates,
    quantity: 'returns',
    series: sectors.map(([, mu, beta, ownRisk]) => ({
      values: shocks(ownRisk).map((own, month) => mu / 12 + beta * market[month] + own),
      known: new Uint8Array(dates.length).fill(1),
    })),
  };
}
