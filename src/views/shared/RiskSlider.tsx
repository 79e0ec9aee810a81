import { useId, type ReactNode } from 'react';
import { riskAversionLimits } from '../../engine/settings';
import type { Range } from '../../figures/parts/look';
import { NumberField } from './fields';

/** A factor of 100 either side. */
export const rangeAround = (b: number): Range => [b / 100, b * 100];

/** The b that lies a `share` of the way along a range, on the slider's logarithmic scale. */
export const bAlong = ([low, high]: Range, share: number): number => low * (high / low) ** share;

/** A dragged b, kept within its range and to three digits. */
export const tidyB = (b: number, [low, high]: Range): number =>
  Number(Math.max(low, Math.min(high, b)).toPrecision(3));

interface RiskSliderProps {
  b: number;
  range: Range;
  onChange: (b: number) => void;
  /** What an emptied number field goes back to. */
  onReset?: () => void;
  children?: ReactNode;
}

const steps = 200;

const bAtStep = (range: Range, step: number) => tidyB(bAlong(range, step / steps), range);

/** Every b that the slider can give. */
export const sliderStops = (range: Range): number[] =>
  Array.from({ length: steps + 1 }, (_, step) => bAtStep(range, step));

export function RiskSlider({ b, range, onChange, onReset, children }: RiskSliderProps) {
  const id = useId();
  const [low, high] = range;
  const [least, most] = riskAversionLimits;
  function commit(value: number | null) {
    if (value === null) return onReset?.();
    return value >= least && value <= most ? onChange(value) : 'b must be above 0: from 1e-9 to 1e9.';
  }
  return (
    <div className="risk-slider">
      <label htmlFor={id}>Risk aversion b</label>
      <span className="aside">bold</span>
      <input
        id={id}
        type="range"
        max={steps}
        value={Math.round((steps * Math.log(b / low)) / Math.log(high / low))}
        aria-valuetext={String(b)}
        onChange={({ target }) => onChange(bAtStep(range, target.valueAsNumber))}
      />
      <span className="aside">cautious</span>
      <NumberField label="Value of b" hideLabel value={b} onCommit={commit} />
      {children}
    </div>
  );
}
