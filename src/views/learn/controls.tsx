import { format } from 'd3';
import { useId } from 'react';
import type { Range } from '../../figures/parts/look';
import { CheckField, NumberField } from '../shared/controls/fields';
import { Icon } from '../shared/controls/Icon';
import { RiskSlider } from '../shared/controls/RiskSlider';
import { bRange, limits, rescaled, tidy, weightRange, withWeight, type Edit, type Scene } from './scene';
import css from './learn.module.css';

export interface AmountProps {
  label: string;
  value: number;
  range: Range;
  /** The field shows `factor × value`. */
  factor?: number;
  /** A share of a whole, which may be typed in percent even where it is shown as a fraction. */
  share?: boolean;
  decimals?: number;
  counts?: boolean;
  onChange: (value: number) => void;
}

const write = format('~g');

/** A number field that refuses what lies outside `range`. */
export function Amount({
  label,
  value,
  range: [low, high],
  factor = 1,
  share,
  decimals = 3,
  counts,
  onChange,
}: AmountProps) {
  return (
    <NumberField
      label={label}
      hideLabel
      counts={counts}
      whole={share || factor === 100 ? factor : undefined}
      value={tidy(factor * value, decimals)}
      onCommit={(typed) =>
        typed !== null && typed / factor >= low && typed / factor <= high
          ? onChange(tidy(typed / factor))
          : `Enter a number from ${write(factor * low)} to ${write(factor * high)}.`
      }
    />
  );
}

/** Styled, and kept in an embed, as the slider for b is. */
export function Slider({ step = 0.01, ...amount }: AmountProps & { step?: number }) {
  const id = useId();
  const { label, value, range, factor = 1, onChange } = amount;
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
      <Amount
        {...amount}
        label={`Value: ${label}`}
        counts={step >= 1}
        onChange={(typed) => onChange(step < 1 ? typed : Math.round(typed))}
      />
    </div>
  );
}

export interface ControlProps {
  scene: Scene;
  edit: Edit;
}

/** The props of a control that needs only a part of the scene. */
interface PartProps<Key extends keyof Scene> {
  scene: Pick<Scene, Key>;
  edit: Edit;
}

export function Aversion({ scene: { b, money }, edit }: PartProps<'b' | 'money'>) {
  return (
    <RiskSlider b={b} range={bRange} onChange={(value) => edit({ b: value })}>
      {money && <span className={css.textbook}>A = 2b = {write(2 * b)}</span>}
    </RiskSlider>
  );
}

export function Pin({ scene: { b, pinned }, edit }: PartProps<'b' | 'pinned'>) {
  return (
    <button type="button" onClick={() => edit({ pinned: pinned ? undefined : b })}>
      <Icon name="pin" /> {pinned ? `Unpin b = ${pinned}` : 'Pin this contour'}
    </button>
  );
}

export function Short({ scene, edit }: PartProps<'short' | 'weights'>) {
  return (
    <CheckField
      checked={scene.short}
      onChange={(short) => edit({ short, weights: rescaled(scene.weights, short) })}
    >
      Allow short positions
    </CheckField>
  );
}

/** Of two weights, one slider sets both. */
export function Weights({ scene, edit }: ControlProps) {
  const { items, weights, short } = scene;
  return items.map(
    ({ name }, k) =>
      (k > 0 || items.length > 2) && (
        <Slider
          key={k}
          label={`Weight: ${name}`}
          value={weights[k]}
          range={weightRange(short)}
          share
          onChange={(value) => edit(withWeight(scene, k, value))}
        />
      ),
  );
}

export function RiskFree({ scene, edit }: PartProps<'riskFree'>) {
  return (
    <Slider
      label="Risk-free rate, %"
      value={scene.riskFree}
      range={limits.riskFree}
      step={0.001}
      factor={100}
      onChange={(riskFree) => edit({ riskFree })}
    />
  );
}
