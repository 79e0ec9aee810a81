import { useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Market } from '../../../core/market/market';
import { marketPortfolios, type PortfolioChoices } from '../../../core/market/portfolios';
import type { SolvedMarket } from '../../../core/market/solveMarket';
import { solvedMarket } from '../../../engine/market';
import { constant } from '../../../engine/runtime/task';
import { namedPortfolios } from '../../../figures/learn/namedPortfolios';
import type { MarketFile } from '../../../io/market/readMarket';
import { toCsv } from '../../../io/write/table';
import { marketBasis, marketWarnings, momentsTable, portfolioTable } from '../../../reports/market';
import { useTask } from '../../../state/useTask';
import { OpenButton } from '../../data/OpenButton';
import { Icon } from '../../shared/controls/Icon';
import { Save } from '../../shared/controls/Save';
import { NumbersTable } from '../../shared/Table';
import { WhenReady } from '../../shared/Waiting';
import { sandbox } from '../sandbox/state';
import { AssetTable } from './AssetTable';
import { marketFigures, type MarketChoice, type MarketFigure } from './choice';
import { MarketFields } from './MarketFields';
import { MarketFigures } from './MarketFigures';
import { chosenMix, columnsOf, openMarketFile, showFigure, useMarkets } from './state';
import css from '../sandbox/sandbox.module.css';

const figureTitles: Record<MarketFigure, string> = {
  frontier: 'Frontier',
  held: 'Fit and hold',
  betas: 'Betas',
};

function solve(market: Market, choice: Omit<MarketChoice, 'view' | 'name'>) {
  const { id, figure, from, to, holdTo, reading, without, cap, shrink, keepJumps, index } = choice;
  return solvedMarket('Tracing the frontier', {
    market: constant(`market ${id}`, market),
    columns: columnsOf(market, without),
    quantity: reading,
    from,
    to,
    holdTo: figure === 'held' && 'dates' in market ? (holdTo ?? market.dates.at(-1)) : undefined,
    cap,
    shrink,
    keepJumps,
    index:
      figure !== 'betas' ? undefined : index !== undefined && index < market.names.length ? index : 'equal',
  });
}

/** Holding them through years of dates is too slow to repeat in a drag of b. */
function usePortfolios(
  solved: SolvedMarket | undefined,
  { short, riskFree, mix: weights }: PortfolioChoices,
) {
  const mix = useShallow((same?: number[]) => same)(weights);
  return useMemo(
    () => (solved ? marketPortfolios(solved, { short, riskFree, mix }) : []),
    [solved, short, riskFree, mix],
  );
}

function Close() {
  return (
    <button type="button" className="quiet" onClick={() => sandbox.set({ market: undefined })}>
      Back to your items
    </button>
  );
}

/** A market's assets, which can be chosen and mixed but not moved. */
export function MarketSandbox({ choice }: { choice: MarketChoice }) {
  const file = useMarkets((markets) => (Object.hasOwn(markets, choice.id) ? markets[choice.id] : undefined));
  if (file) return <OpenMarket file={file} choice={choice} />;
  return (
    <div className="waiting">
      <h2>This view needs “{choice.name}”</h2>
      <p>A link holds only a file’s name and fingerprint. Open your own copy; it stays on this machine.</p>
      <OpenButton onPick={openMarketFile}>Open the file…</OpenButton>
      <Close />
    </div>
  );
}

function OpenMarket({ file: { market, notes }, choice }: { file: MarketFile; choice: MarketChoice }) {
  const { view, name, mix: _mix, typed: _typed, ...estimated } = choice;
  const { riskFree, layers } = view;
  const outcome = useTask(solve, market, useShallow((same: typeof estimated) => same)(estimated));
  const solved = outcome.value;
  const { short, weights } = chosenMix(choice, solved?.columns ?? []);
  const portfolios = usePortfolios(solved, {
    short,
    riskFree,
    mix: layers.includes('mix') ? weights : undefined,
  });
  const plane = solved && !solved.held && !solved.betas;
  const { optimum, cash } = plane
    ? namedPortfolios({ ...view, frontiers: solved.frontiers, short, weights, money: true })
    : {};
  const optima = [optimum, cash].filter((one) => one !== undefined);
  const figures = marketFigures.filter((figure) => figure !== 'held' || 'dates' in market);
  return (
    <>
      <div className={css.marketFigures}>
        <div className="row" role="group" aria-label="Figure">
          {figures.map((figure) => (
            <button
              key={figure}
              type="button"
              aria-pressed={figure === (choice.figure ?? 'frontier')}
              onClick={() => showFigure(figure, market)}
            >
              {figureTitles[figure]}
            </button>
          ))}
        </div>
        <WhenReady outcome={outcome}>
          {(value) => <MarketFigures solved={value} portfolios={portfolios} choice={choice} />}
        </WhenReady>
      </div>
      <div className={css.editors}>
        <section className="stack" aria-label="Market">
          <div className="row spread">
            <h2 className="clip">{name}</h2>
            <Close />
          </div>
          <MarketFields market={market} choice={choice} />
          {solved && <p className="aside">{[marketBasis(solved), ...notes].join(' ')}</p>}
          {solved &&
            marketWarnings(solved).map((warning) => (
              <p key={warning} className="well">
                {warning}
              </p>
            ))}
        </section>
        {solved && (
          <section>
            <h3>
              Portfolios <span className="aside">in % a year{solved.held && '; promised → delivered'}</span>
            </h3>
            <NumbersTable table={portfolioTable([...optima, ...portfolios], riskFree)} label="Portfolios" />
          </section>
        )}
        <AssetTable names={market.names} solved={solved} portfolios={portfolios} choice={choice}>
          <Save
            name="mu-and-sigma.csv"
            disabled={!solved || outcome.stale}
            make={() => toCsv(momentsTable(solved!.frontiers))}
          >
            <Icon name="download" /> μ and Σ
          </Save>
        </AssetTable>
      </div>
    </>
  );
}
