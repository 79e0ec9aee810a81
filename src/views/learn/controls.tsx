import { format } from 'd3';
import { useId } from 'react';
import type { Range } from '../../figures/parts/look';
import { CheckField, NumberField } from '../shared/controls/fields';
import { Icon } from '../shared/controls/Icon';
import { RiskSlider } from '../shared/controls/RiskSlider';
import css from './learn.module.css';
import { bRange, tidy, withWeight, type StageProps } from './scene';

export interface AmountProps {
  label: string;
  value: number;
  range: Range;
  /** Of a slider. From 1 up, it holds a count. */
  step?: number;
  /** The field shows `factor × value`. */
  factor?: number;
  /** A share of a whole, which may be typed in percent even where it is shown as a fraction. */
  share?: boolean;
  onChange: (value: number) => void;
}

const write = format('~g');

/** A number field that refuses what lies outside `range`. */
export function Amount({ label, value, range, step = 0, factor = 1, share, onChange }: AmountProps) {
  const [low, high] = range;
  const commit = (typed: number | null) =>
    typed !== null && typed / factor >= low && typed / factor <= high
      ? onChange(tidy(typed / factor, step < 1 ? 10 : 0))
      : `Enter a number from ${write(factor * low)} to ${write(factor * high)}.`;
  const whole = share || factor === 100 ? factor : undefined;
  const shown = tidy(factor * value, share && factor === 100 ? 1 : 3);
  return (
    <NumberField label={label} hideLabel counts={step >= 1} whole={whole} value={shown} onCommit={commit} />
  );
}

/** Styled, and kept in an embed, as the slider for b is. */
export function Slider(amount: AmountProps) {
  const id = useId();
  const { label, value, range, step = 0.01, factor = 1, onChange } = amount;
  return (
    <div className="risk-slider">
      <label htmlFor={id} className="clip">
        {label}
      </label>
      <input
        id={id}
        type="range"
        min={range[0]}
        max={range[1]}
        step={step}
        value={value}
        aria-valuetext={String(tidy(factor * value, 3))}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <Amount {...amount} label={`Value: ${label}`} />
    </div>
  );
}

export const Aversion = ({ b, money, edit }: StageProps) => (
  <RiskSlider b={b} range={bRange} onChange={(value) => edit({ b: value })}>
    {money && <span className={css.textbook}>A = 2b = {write(2 * b)}</span>}
  </RiskSlider>
);

export const Pin = ({ b, pinned, edit }: StageProps) => (
  <button type="button" onClick={() => edit({ pinned: pinned ? undefined : b })}>
    <Icon name="pin" /> {pinned ? `Unpin b = ${pinned}` : 'Pin this contour'}
  </button>
);

/** A cap rules short positions out. */
export const Short = ({ short, frontiers, edit }: StageProps) =>
  !frontiers.capped && (
    <CheckField checked={short} onChange={(on) => edit({ short: on })}>
      Allow short positions
    </CheckField>
  );

/** The props of a field or slider for one weight of the reader's own mix. */
export const weightProps = (stage: StageProps, k: number) => ({
  value: stage.weights[k],
  range: (stage.short ? [-1, 2] : [0, 1]) as Range,
  share: true,
  onChange: (value: number) => stage.edit(withWeight(stage, k, value)),
});

export const Weights = (stage: StageProps) =>
  stage.items.map(({ name }, k) => <Slider key={k} label={`Weight: ${name}`} {...weightProps(stage, k)} />);
