import { useMemo, useState } from 'react';
import { quantities, type History, type Market } from '../../../core/market/market';
import { portfolioNames } from '../../../core/market/portfolios';
import { CheckField, NumberField, SelectField } from '../../shared/controls/fields';
import css from '../sandbox/sandbox.module.css';
import { tidy } from '../scene';
import type { MarketChoice } from './choice';
import { choose, synthetic, windowOf } from './state';

type FieldsProps<Kind> = { market: Kind; choice: MarketChoice };

function setCap(percent: number | null): string | void {
  if (percent !== null && !(percent > 0 && percent <= 100))
    return 'Enter a percentage above 0 and up to 100, or nothing.';
  choose({ cap: percent === null ? undefined : tidy(percent / 100) });
}

/** What the estimates and the portfolios are made from. */
export function MarketFields({ market, choice }: FieldsProps<Market>) {
  const { cap, figure, index } = choice;
  return (
    <div className={`row ${css.marketFields}`}>
      {'dates' in market && <HistoryFields market={market} choice={choice} />}
      <NumberField
        label="Cap, %"
        placeholder="none"
        whole={100}
        value={cap === undefined ? null : tidy(100 * cap)}
        onCommit={setCap}
      />
      {figure === 'betas' && (
        <SelectField
          label="Index"
          value={String(index ?? '')}
          options={[['', portfolioNames.equal], ...market.names.map((name, k) => [String(k), name] as const)]}
          onChange={(column) => choose({ index: column ? Number(column) : undefined })}
        />
      )}
    </div>
  );
}

const quantityNames = { prices: 'prices', returns: 'returns, as fractions', percent: 'returns, in percent' };

function HistoryFields({ market, choice }: FieldsProps<History>) {
  const { without, figure, id, reading = market.quantity } = choice;
  const usual = useMemo(() => windowOf(market, without), [market, without]);
  const [min, max] = [market.dates[0], market.dates.at(-1)!];
  // A date takes effect once it is whole and in range. Until then, what is being typed is left alone.
  const [draft, setDraft] = useState<Record<string, string>>({});
  const date = (end: 'from' | 'to' | 'holdTo', label: string, initial: string) => (
    <label className="field">
      {label}
      <input
        type="date"
        required
        aria-label={label}
        min={min}
        max={max}
        value={draft[end] ?? choice[end] ?? initial}
        onChange={({ target }) => {
          setDraft({ [end]: target.value });
          if (target.validity.valid) choose({ [end]: target.value });
        }}
        onBlur={({ target: { value } }) => {
          if (value && (value < min || value > max)) choose({ [end]: value < min ? min : max });
          setDraft({});
        }}
      />
    </label>
  );
  const check = (key: 'shrink' | 'keepJumps', label: string) => (
    <CheckField checked={choice[key] ?? false} onChange={(on) => choose({ [key]: on || undefined })}>
      {label}
    </CheckField>
  );
  return (
    <>
      {date('from', 'From', usual.from)}
      {date('to', 'To', usual.to)}
      {figure === 'held' && date('holdTo', 'Hold to', max)}
      {id !== synthetic.id && (
        <SelectField
          label="The numbers are"
          value={reading}
          options={quantities.map((one) => [one, quantityNames[one]])}
          onChange={(quantity) => choose({ reading: quantity })}
        />
      )}
      {reading === 'prices' && check('keepJumps', 'Keep jumps')}
      {check('shrink', 'Shrink Σ (Ledoit–Wolf)')}
    </>
  );
}
