import { useId, type CSSProperties, type ReactNode } from 'react';
import { formatB, popularStop } from '../../../core/plan/mixes';
import { riskAversionLimits } from '../../../engine/settings/settings';
import type { Range } from '../../../figures/parts/look';
import { NumberField } from './fields';

/** A factor of 100 either side. */
export const rangeAround = (b: number): Range => [b / 100, b * 100];

/** Against the popular list, nearly all places change hands between these, whatever the data. */
export const mixRange: Range = [0.02, 4];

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
  /** It has a last stop, "Popular", and marks the b that validation data chose. */
  endsOnPopular?: boolean;
  proposed?: number;
  children?: ReactNode;
}

const [steps, stopSteps] = [200, 12];

const bAtStep = (range: Range, step: number) => tidyB(bAlong(range, step / steps), range);

/** Every b that the slider can give. */
export const sliderStops = (range: Range): number[] =>
  Array.from({ length: steps + 1 }, (_, step) => bAtStep(range, step));

export function RiskSlider({
  b,
  range,
  onChange,
  onReset,
  endsOnPopular,
  proposed,
  children,
}: RiskSliderProps) {
  const id = useId();
  const [low, high] = range;
  const [least, most] = riskAversionLimits;
  const last = endsOnPopular ? steps + stopSteps : steps;
  const stepOf = (value: number) =>
    value === popularStop
      ? last
      : Math.max(0, Math.min(steps, Math.round((steps * Math.log(value / low)) / Math.log(high / low))));
  const atStop = endsOnPopular && b === popularStop;

  function commit(value: number | null) {
    if (value === null) return onReset?.();
    return value >= least && value <= most ? onChange(value) : 'b must be above 0: from 1e-9 to 1e9.';
  }

  // A key's one step from the stop leaves it, though the pointer has a stretch of the slider to find it in.
  const slide = (step: number) =>
    onChange(
      step > steps && !(atStop && step === last - 1) ? popularStop : bAtStep(range, Math.min(steps, step)),
    );

  return (
    <div className="risk-slider">
      <label htmlFor={id}>Risk aversion b</label>
      <span className="aside">bold</span>
      <span className="track">
        {proposed !== undefined && proposed !== b && (
          <span
            className="proposed"
            style={{ '--share': stepOf(proposed) / last } as CSSProperties}
            title={`Validation data chose b = ${formatB(proposed)}`}
          />
        )}
        <input
          id={id}
          type="range"
          max={last}
          value={stepOf(b)}
          aria-valuetext={atStop ? 'Popular' : String(b)}
          onChange={({ target }) => slide(target.valueAsNumber)}
        />
      </span>
      <span className="aside">cautious</span>
      <NumberField
        label="Value of b"
        hideLabel
        value={atStop ? null : b}
        placeholder={atStop ? 'Popular' : undefined}
        onCommit={commit}
      />
      {children}
    </div>
  );
}
