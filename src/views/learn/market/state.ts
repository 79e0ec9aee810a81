import { create } from 'zustand';
import {
  historyOf,
  usualWindow,
  type DateWindow,
  type History,
  type Market,
} from '../../../core/market/market';
import { syntheticMarket } from '../../../core/market/synthetic';
import type { MarketFile } from '../../../io/market/readMarket';
import type { InputFile } from '../../../io/read/files/inputFile';
import { reading } from '../../../state/library/libraryReading';
import { notify } from '../../../state/session';
import { threeFunds } from '../examples';
import { moneyLayers, sandbox } from '../sandbox/state';
import { rescaled, type OwnMix } from '../scene';
import type { MarketChoice, MarketFigure, MarketView } from './choice';

export const synthetic = { id: 'synthetic', name: 'Synthetic market' };

const syntheticNote =
  'The returns are invented, and their 30-year means are the true ones, so luck in one period is paid back in the others.';

/** The markets opened since the page loaded, by fingerprint. */
export const useMarkets = create<Record<string, MarketFile>>(() => ({
  [synthetic.id]: { id: synthetic.id, market: syntheticMarket(), notes: [syntheticNote] },
}));

const chosen = () => sandbox.get().market!;

export const choose = (change: Partial<MarketChoice>): void =>
  sandbox.set({ market: { ...chosen(), ...change } });

export const setMarketView = (change: Partial<MarketView>): void =>
  choose({ view: { ...chosen().view, ...change } });

export const columnsOf = ({ names }: Market, without: number[] = []): number[] =>
  [...names.keys()].filter((column) => !without.includes(column));

/** The dates that are fitted on until the reader sets some. */
export const windowOf = (history: History, without?: number[]): DateWindow => {
  const columns = columnsOf(history, without);
  return usualWindow(columns.length ? historyOf(history, columns) : history);
};

/** The reader's mix of the assets in `columns`. What was held in others is shared out. */
export function chosenMix(
  { mix = [], typed = [], view, cap }: MarketChoice,
  columns: number[],
): OwnMix & { short: boolean } {
  const short = view.short && cap === undefined;
  return {
    short,
    weights: rescaled(
      columns.map((column) => mix[column] ?? 0),
      short,
    ),
    typed: typed.map((column) => columns.indexOf(column)).filter((k) => k >= 0),
  };
}

/** A mix that is set is also shown. */
export function setMix({ weights, typed }: OwnMix, columns: number[]): void {
  const { view } = chosen();
  choose({
    mix: Array.from(
      { length: Math.max(...columns) + 1 },
      (_, column) => weights[columns.indexOf(column)] ?? 0,
    ),
    typed: typed?.map((k) => columns[k]),
    view: view.layers.includes('mix') ? view : { ...view, layers: [...view.layers, 'mix'] },
  });
}

/** If no dates follow the fit, a held-out period takes the last third of it. */
export function showFigure(figure: MarketFigure, market: Market): void {
  if (figure !== 'held' || !('dates' in market)) return choose({ figure });
  const usual = windowOf(market, chosen().without);
  const { from = usual.from, to = usual.to } = chosen();
  const dates = market.dates.filter((date) => date >= from && date <= to);
  choose({ figure, to: to < usual.to ? to : dates[Math.ceil((2 * dates.length) / 3) - 1] });
}

/** The reader's own items and their view stay as they are, for when the market is closed. */
function openMarket(id: string, name: string): void {
  const { b, short, riskFree } = threeFunds;
  sandbox.set({
    market: { id, name, view: sandbox.get().market?.view ?? { b, short, riskFree, layers: moneyLayers } },
  });
}

export function openSyntheticMarket(figure: MarketFigure): void {
  openMarket(synthetic.id, synthetic.name);
  showFigure(figure, useMarkets.getState()[synthetic.id].market);
}

export async function openMarketFile(files: InputFile[]): Promise<void> {
  if (files.length !== 1) return notify('error', 'A market is one file. Open just that one.');
  const [file] = files;
  await reading(`Reading ${file.path}`, async ({ reader }) => {
    const read = await reader.market(file);
    const wanted = sandbox.get().market;
    if (wanted && wanted.id !== read.id && !Object.hasOwn(useMarkets.getState(), wanted.id))
      notify(
        'info',
        `This is not the “${wanted.name}” that the link was made with, so its numbers will differ.`,
      );
    useMarkets.setState({ [read.id]: read });
    if (wanted?.id !== read.id) openMarket(read.id, file.path);
  });
}
