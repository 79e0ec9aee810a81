import { useMemo } from 'react';
import type { History, Market } from '../../../core/market/market';
import { portfolioNames } from '../../../core/market/portfolios';
import { CheckField, NumberField, SelectField } from '../../shared/controls/fields';
import { tidy } from '../scene';
import type { MarketChoice } from './choice';
import { DateField } from './DateField';
import { choose, synthetic, windowOf } from './state';
import css from '../sandbox/sandbox.module.css';

function setCap(percent: number | null): string | void {
  if (percent !== null && !(percent > 0 && percent <= 100))
    return 'Enter a percentage above 0 and up to 100, or nothing.';
  choose({ cap: percent === null ? undefined : tidy(percent / 100) });
}

/** What the estimates and the portfolios are made from. */
export function MarketFields({ market, choice }: { market: Market; choice: MarketChoice }) {
  const { cap, shrink = false, figure, index, reading, id } = choice;
  const history = 'dates' in market ? market : undefined;
  return (
    <div className={`row ${css.marketFields}`}>
      {history && <Dates history={history} choice={choice} />}
      {figure === 'betas' && (
        <SelectField
          label="Index"
          value={String(index ?? '')}
          options={[['', portfolioNames.equal], ...market.names.map((name, k) => [String(k), name] as const)]}
          onChange={(column) => choose({ index: column ? Number(column) : undefined })}
        />
      )}
      <NumberField
        label="Cap, %"
        placeholder="none"
        whole={100}
        value={cap === undefined ? null : tidy(100 * cap)}
        onCommit={setCap}
      />
      {history && (
        <CheckField checked={shrink} onChange={(on) => choose({ shrink: on || undefined })}>
          Shrink Σ (Ledoit–Wolf)
        </CheckField>
      )}
      {history && (reading ?? history.quantity) === 'prices' && (
        <CheckField
          checked={choice.keepJumps ?? false}
          onChange={(on) => choose({ keepJumps: on || undefined })}
        >
          Keep jumps
        </CheckField>
      )}
      {history && id !== synthetic.id && (
        <SelectField
          label="The numbers are"
          value={reading ?? history.quantity}
          options={[
            ['prices', 'prices'],
            ['returns', 'returns, as fractions'],
            ['percent', 'returns, in percent'],
          ]}
          onChange={(quantity) => choose({ reading: quantity })}
        />
      )}
    </div>
  );
}

const dateLabels = { from: 'From', to: 'To', holdTo: 'Hold to' };

function Dates({ history, choice }: { history: History; choice: MarketChoice }) {
  const usual = useMemo(() => windowOf(history, choice.without), [history, choice.without]);
  const last = history.dates[history.dates.length - 1];
  return (['from', 'to', 'holdTo'] as const).map(
    (end) =>
      (end !== 'holdTo' || choice.figure === 'held') && (
        <DateField
          key={end}
          label={dateLabels[end]}
          min={history.dates[0]}
          max={last}
          value={choice[end] ?? (end === 'holdTo' ? last : usual[end])}
          onChange={(date) => choose({ [end]: date })}
        />
      ),
  );
}
