import { useShallow } from 'zustand/react/shallow';
import type { Market } from '../../../core/market/market';
import { solvedMarket } from '../../../engine/market';
import { constant } from '../../../engine/runtime/task';
import type { MarketFile } from '../../../io/market/readMarket';
import { marketBasis, marketWarnings } from '../../../reports/market';
import { useTask } from '../../../state/useTask';
import { OpenButton } from '../../data/OpenButton';
import { WhenReady } from '../../shared/Waiting';
import css from '../sandbox/sandbox.module.css';
import { sandbox } from '../sandbox/state';
import { PortfolioTable } from '../sandbox/tables';
import { AssetTable } from './AssetTable';
import { marketFigures, type MarketChoice, type MarketFigure } from './choice';
import { MarketFields } from './MarketFields';
import { MarketFigures } from './MarketFigures';
import { columnsOf, openMarketFile, showFigure, showMarket, useMarkets } from './state';

function solve(market: Market, choice: Omit<MarketChoice, 'view' | 'name'>) {
  const { id, figure, holdTo, reading, without, index, ...options } = choice;
  const against = index !== undefined && index < market.names.length ? index : 'equal';
  return solvedMarket('Tracing the frontier', {
    ...options,
    market: constant(`market ${id}`, market),
    columns: columnsOf(market, without),
    quantity: reading,
    holdTo: figure === 'held' && 'dates' in market ? (holdTo ?? market.dates.at(-1)) : undefined,
    index: figure === 'betas' ? against : undefined,
  });
}

const close = (
  <button type="button" className="quiet" onClick={() => sandbox.set({ market: undefined })}>
    Back to your items
  </button>
);

/** A market's assets, which can be chosen and mixed but not moved. */
export function MarketSandbox({ choice }: { choice: MarketChoice }) {
  const file = useMarkets((markets) => (Object.hasOwn(markets, choice.id) ? markets[choice.id] : undefined));
  if (file) return <OpenMarket {...file} choice={choice} />;
  return (
    <div className="waiting">
      <h2>This view needs “{choice.name}”</h2>
      <p>A link holds only a file’s name and fingerprint. Open your own copy; it stays on this machine.</p>
      <OpenButton onPick={openMarketFile}>Open the file…</OpenButton>
      {close}
    </div>
  );
}

function OpenMarket({ market, notes, choice }: MarketFile & { choice: MarketChoice }) {
  const { view: _view, name, mix: _mix, typed: _typed, ...estimated } = choice;
  const outcome = useTask(solve, market, useShallow((same: typeof estimated) => same)(estimated));
  const solved = outcome.value;
  const shown = solved && showMarket(solved, choice);
  const figures = Object.keys(marketFigures).filter(
    (id) => id !== 'held' || 'dates' in market,
  ) as MarketFigure[];
  return (
    <>
      <div className={`stack ${css.marketFigures}`}>
        <div className="row" role="group" aria-label="Figure">
          {figures.map((figure) => (
            <button
              key={figure}
              type="button"
              aria-pressed={figure === (choice.figure ?? 'frontier')}
              onClick={() => showFigure(figure, market)}
            >
              {marketFigures[figure]}
            </button>
          ))}
        </div>
        <WhenReady outcome={outcome}>{() => <MarketFigures {...shown!} name={name} />}</WhenReady>
      </div>
      <div className={`stack ${css.editors}`}>
        <section className="stack" aria-label="Market">
          <div className="row spread">
            <h2 className="clip">{name}</h2>
            {close}
          </div>
          <MarketFields market={market} choice={choice} />
          <p className="aside">{[solved && marketBasis(solved), ...notes].join(' ')}</p>
          {solved &&
            marketWarnings(solved).map((warning) => (
              <p key={warning} className="well">
                {warning}
              </p>
            ))}
        </section>
        {shown && <PortfolioTable {...shown.stage} held={solved.held} b={undefined} listed={shown.listed} />}
        <AssetTable names={market.names} without={choice.without} shown={shown} stale={outcome.stale} />
      </div>
    </>
  );
}
