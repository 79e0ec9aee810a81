import { max, range } from 'd3';
import { create } from 'zustand';

import {
  historyOf,
  type History,
  usualWindow,
  type DateWindow,
  type Market,
} from '../../../core/market/market';
import { namedPortfolios, type NamedPortfolio } from '../../../core/market/portfolios';
import type { SolvedMarket } from '../../../core/market/solveMarket';
import { syntheticMarket } from '../../../core/market/synthetic';
import { shownPortfolios } from '../../../figures/learn/showing';
import type { MarketFile } from '../../../io/market/readMarket';
import type { InputFile } from '../../../io/read/files/inputFile';
import { reading } from '../../../state/library/libraryReading';
import { notify } from '../../../state/session';
import { threeFunds } from '../examples';
import { fittingLayers } from '../sandbox/LayeredPlane';
import { moneyLayers, sandbox } from '../sandbox/state';
import { sceneOf, stageOf, type Edit, type StageProps } from '../scene';
import type { MarketChoice, MarketFigure } from './choice';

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

export const columnsOf = ({ names }: Market, without: number[] = []): number[] =>
  [...names.keys()].filter((column) => !without.includes(column));

/** The dates that are fitted on until the reader sets some. */
export const windowOf = (history: History, without?: number[]): DateWindow => {
  const columns = columnsOf(history, without);
  return usualWindow(columns.length ? historyOf(history, columns) : history);
};

export interface ShownMarket {
  solved: SolvedMarket;
  stage: StageProps;
  /** The portfolios to set against each other. */
  listed: NamedPortfolio[];
}

/** A market on the stage of the reader's own items. A link keeps its mix by the file's columns, so that it outlasts a choice of assets. */
export function showMarket(solved: SolvedMarket, choice: MarketChoice): ShownMarket {
  const { view, mix = [], typed = [], cap } = choice;
  const { columns, frontiers, held, betas } = solved;
  const scene = sceneOf({}, [], {
    ...view,
    money: true,
    short: view.short && cap === undefined,
    weights: columns.map((column) => mix[column] ?? 0),
    typed: typed.map((column) => columns.indexOf(column)).filter((k) => k >= 0),
  });
  const edit: Edit = ({ weights, typed: set, ...change }) =>
    choose({
      view: { ...chosen().view, ...change },
      ...(weights && {
        mix: range(max(columns)! + 1).map((column) => weights[columns.indexOf(column)] ?? 0),
        typed: set?.map((k) => columns[k]),
      }),
    });
  const stage = { ...stageOf(scene, fittingLayers(view.layers, true, true), frontiers), edit };
  // Only the plane has a b.
  const portfolios = held || betas ? namedPortfolios({ ...stage, held, b: undefined }) : stage.portfolios;
  const shown = shownPortfolios({ portfolios, layers: [...stage.layers, 'capital', 'minimum'] });
  const listed = Object.values(portfolios).filter((one) => one.id === 'equal' || shown.includes(one));
  return { solved, stage: { ...stage, portfolios }, listed };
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
