import { paperPresets } from '../../figures/file/Sheet';
import type { Frame, Range } from '../../figures/parts/look';
import { NumberField, SelectField } from '../shared/controls/fields';
import { useLastStyle, type paperFor, type Preset, type Style } from './choices';
import type { FoundAxis } from './adjustables';
import css from './export.module.css';

/** Takes a number within its bounds, or an empty field as the wish for the default. */
const within =
  ([low, high]: Range, unit: string, take: (value: number | undefined) => void) =>
  (value: number | null) =>
    value !== null && (value < low || value > high)
      ? `Choose from ${low} to ${high} ${unit}.`
      : take(value ?? undefined);

const presetOptions = Object.entries(paperPresets).map(([key, { name }]) => [key as Preset, name] as const);

/** A figure narrower than this many mm for each pt of its type has no room for its words. */
const leastWidthPerPoint = 7.5;

interface PaperFieldsProps {
  style: Style;
  onStyle: (change: Partial<Style>) => void;
  paper: ReturnType<typeof paperFor>;
  onHeight: (height: number | undefined) => void;
}

export function PaperFields({ style, onStyle: set, paper, onHeight }: PaperFieldsProps) {
  const { preset, colours, dpi } = style;
  const largestType = Math.min(36, Math.floor((2 * paper.width) / leastWidthPerPoint) / 2);
  return (
    <>
      <SelectField
        label="Preset"
        value={preset}
        options={presetOptions}
        onChange={(next) => {
          set({ preset: next, width: undefined, type: undefined });
          onHeight(undefined);
        }}
      />
      <NumberField
        label="Width in mm"
        value={paper.width}
        onCommit={within([Math.ceil(paper.type * leastWidthPerPoint), 600], 'mm at this type size', (width) =>
          set({ width }),
        )}
      />
      <NumberField
        label="Height in mm"
        value={paper.height}
        onCommit={within([paper.least, 2000], 'mm at this width and type size', onHeight)}
      />
      <NumberField
        label="Type in pt"
        value={paper.type}
        onCommit={within([4, largestType], 'pt at this width', (type) => set({ type }))}
      />
      <SelectField
        label="Colours"
        value={colours}
        options={[
          ['light', 'Colour'],
          ['greyscale', 'Greyscale'],
          ['dark', 'Colour on dark'],
        ]}
        onChange={(next) => set({ colours: next })}
      />
      <NumberField
        label="PNG in dpi"
        value={dpi}
        onCommit={within([36, 2400], 'dpi', (next) =>
          set({ dpi: next ?? useLastStyle.getInitialState().dpi }),
        )}
      />
    </>
  );
}

interface LimitFieldsProps {
  axes: FoundAxis[];
  limits: Frame['limits'];
  onChange: (limits: NonNullable<Frame['limits']>) => void;
}

/** Both ends of each axis, in the units that it shows. Emptying either gives the axis back to the figure. */
export function LimitFields({ axes, limits, onChange }: LimitFieldsProps) {
  return axes.map(({ name, limits: shown, log }) => {
    const [from, to] = limits?.[name] ?? shown;
    function commit(next: Range | undefined) {
      if (next && !next.every((limit) => Math.abs(limit) <= 1e9)) return 'Keep within ±1e9.';
      if (next && !(next[1] - next[0] > 1e-9))
        return `The axis must rise, and not run from ${next[0]} to ${next[1]}.`;
      if (next && log && next[0] <= 0) return 'A logarithmic axis must start above 0.';
      return onChange({ ...limits, [name]: next });
    }
    return (
      <div key={name} className={css.limits}>
        <NumberField
          label={`${name} from`}
          value={from}
          onCommit={(value) => commit(value === null ? undefined : [value, to])}
        />
        <NumberField
          label={`${name} to`}
          value={to}
          onCommit={(value) => commit(value === null ? undefined : [from, value])}
        />
      </div>
    );
  });
}
