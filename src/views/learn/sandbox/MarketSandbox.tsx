import { usualWindow, type History, type Market } from '../../../core/market/market';
import type { Sample } from '../../../core/market/solveMarket';
import { constant, job } from '../../../engine/runtime/task';
import { counted } from '../../../engine/wording';
import { landmarksOf, type Showing } from '../../../figures/learn/landmarks';
import { formatShare } from '../../../io/write/numbers';
import { useTask } from '../../../state/useTask';
import { OpenButton } from '../../data/OpenButton';
import { SelectField } from '../../shared/fields';
import { NumbersTable } from '../../shared/NumbersTable';
import { WhenReady } from '../../shared/Waiting';
import { Bench, layersFor } from './Bench';
import { DateField } from './DateField';
import { Portfolios } from './Portfolios';
import { openMarketFile, sandbox, synthetic, useMarkets, type MarketChoice } from './state';

const solve = (market: Market | undefined, { id, from, to, reading }: MarketChoice) =>
  market &&
  job('solveMarket', 'Tracing the frontier', {
    market: constant(`market ${id}`, market),
    from,
    to,
    quantity: reading,
  });

function describe(count: number, sample: Sample | undefined): string {
  const assets = counted(count, 'asset');
  return sample
    ? `${assets}; ${counted(sample.periods, 'return')} from ${sample.from} to ${sample.to}, annualised at ${Number(sample.perYear.toPrecision(3))} a year.`
    : `${assets}; weekly figures, annualised at 52 a year.`;
}

/** A market's assets, which can be looked at but not moved. */
export function MarketSandbox({ choice }: { choice: MarketChoice }) {
  const { scene } = sandbox.use();
  const market = useMarkets((markets) =>
    Object.hasOwn(markets, choice.id) ? markets[choice.id] : undefined,
  );
  const outcome = useTask(solve, market, choice);
  const close = (
    <button type="button" className="quiet" onClick={() => sandbox.set({ market: undefined })}>
      Back to your items
    </button>
  );
  if (!market) {
    return (
      <div className="waiting">
        <h2>This view needs “{choice.name}”</h2>
        <p>A link holds only a file’s name and fingerprint. Open your own copy; it stays on this machine.</p>
        <OpenButton onPick={openMarketFile}>Open the file…</OpenButton>
        {close}
      </div>
    );
  }
  const { offered, layers } = layersFor(true, true);
  const { value } = outcome;
  const showing = value && { ...scene, money: true, layers, frontiers: value.frontiers };
  const basis = value && describe(value.frontiers.mu.length, value.sample);
  return (
    <>
      <WhenReady outcome={outcome}>
        {() => (
          <Bench
            showing={showing!}
            offered={offered}
            subject={`${basis} ${outcome.args?.[1].reading}`}
            caption={`Reward and risk. ${choice.name}: ${basis}`}
          />
        )}
      </WhenReady>
      <div className="editors">
        <section className="stack" aria-label="Market">
          <div className="row spread">
            <h2 className="clip">{choice.name}</h2>
            {close}
          </div>
          {'dates' in market && <HistoryFields history={market} choice={choice} />}
          <p className="aside">{basis}</p>
          {Boolean(value?.sample?.leftOut.length) && (
            <p className="well">
              Left out, as they lack data for part of these dates: {value?.sample?.leftOut.join(', ')}.
            </p>
          )}
          {value && value.repair > 0 && (
            <p className="well">
              In this data some mix seems to have no risk, as happens with fewer dates than assets. So the
              correlations were shrunk toward 0, by {formatShare(value.repair)}.
            </p>
          )}
        </section>
        {showing && <Portfolios showing={showing} />}
        {showing && <Holdings showing={showing} />}
      </div>
    </>
  );
}

function HistoryFields({ history, choice }: { history: History; choice: MarketChoice }) {
  const choose = (change: Partial<MarketChoice>) => sandbox.set({ market: { ...choice, ...change } });
  const usual = usualWindow(history);
  return (
    <div className="row window">
      {(['from', 'to'] as const).map((end) => (
        <DateField
          key={end}
          label={end === 'from' ? 'From' : 'To'}
          min={history.dates[0]}
          max={history.dates.at(-1)!}
          value={choice[end] ?? usual[end]}
          onChange={(date) => choose({ [end]: date })}
        />
      ))}
      {choice.id !== synthetic.id && (
        <SelectField
          label="The numbers are"
          value={choice.reading ?? history.quantity}
          options={[
            ['prices', 'prices'],
            ['returns', 'returns, as fractions'],
            ['percent', 'returns, in percent'],
          ]}
          onChange={(reading) => choose({ reading })}
        />
      )}
    </div>
  );
}

const mostHoldings = 12;

function Holdings({ showing }: { showing: Showing }) {
  const { optimum, sharpe, minimum } = landmarksOf({ ...showing, layers: ['optimum', 'capital', 'minimum'] });
  const held = Object.entries({
    'Utility optimum': optimum,
    'Max. Sharpe': sharpe,
    'Min. variance': minimum,
  }).flatMap(([name, landmark]) => (landmark ? [{ name, weights: landmark.weights }] : []));
  const { names } = showing.frontiers;
  const bulk = names.map((_, k) => Math.max(0, ...held.map(({ weights }) => Math.abs(weights[k]))));
  const rows = [...names.keys()]
    .filter((k) => bulk[k] > 5e-4)
    .sort((i, j) => bulk[j] - bulk[i])
    .slice(0, mostHoldings)
    .map((k) => [names[k], ...held.map(({ weights }) => `${(100 * weights[k]).toFixed(1)}`)]);
  return (
    <section className="holdings">
      <h3>
        Largest holdings <span className="aside">in %; the plot’s Numbers has them all</span>
      </h3>
      <NumbersTable
        table={{ columns: ['Asset', ...held.map(({ name }) => name)], rows }}
        label="Largest holdings"
      />
    </section>
  );
}
