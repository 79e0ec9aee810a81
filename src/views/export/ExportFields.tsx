import { paperPresets } from '../../figures/file/Sheet';
import type { Range } from '../../figures/parts/look';
import { CheckField, NumberField, SelectField } from '../shared/controls/fields';
import { useLastStyle, type Preset } from './choices';
import type { FigureDraft } from './draft';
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

export function PaperFields({ style, restyle: set, paper, edit }: FigureDraft) {
  const { preset, colours, dpi } = style;
  const leastWidth = Math.ceil(paper.type * leastWidthPerPoint);
  const largestType = Math.min(36, Math.floor((2 * paper.width) / leastWidthPerPoint) / 2);
  const setWidth = within([leastWidth, 600], 'mm at this type size', (width) => set({ width }));
  const setHeight = within([paper.least, 2000], 'mm at this width and type size', (height) =>
    edit({ height }),
  );
  const setType = within([4, largestType], 'pt at this width', (type) => set({ type }));
  const setDpi = within([36, 2400], 'dpi', (next) =>
    set({ dpi: next ?? useLastStyle.getInitialState().dpi }),
  );
  function setPreset(next: Preset) {
    set({ preset: next, width: undefined, type: undefined });
    edit({ height: undefined });
  }
  return (
    <>
      <SelectField label="Preset" value={preset} options={presetOptions} onChange={setPreset} />
      <NumberField label="Width in mm" value={paper.width} onCommit={setWidth} />
      <NumberField label="Height in mm" value={paper.height} onCommit={setHeight} />
      <NumberField label="Type in pt" value={paper.type} onCommit={setType} />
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
      <NumberField label="PNG in dpi" value={dpi} onCommit={setDpi} />
      {paper.compact && (
        <p className="aside">
          To keep its type readable, the slide shows the plots alone. For the rest, type a greater height or a
          smaller type size.
        </p>
      )}
    </>
  );
}

/** Both ends of each axis, in the units that it shows. Emptying either gives the axis back to the figure. */
export function LimitFields({ found, frame: { limits }, edits, edit }: FigureDraft) {
  return found.axes.map(({ name, limits: shown, log }) => {
    const ends = limits?.[name] ?? shown;
    function commit(next: Range | undefined) {
      if (next && !next.every((limit) => Math.abs(limit) <= 1e9)) return 'Keep within ±1e9.';
      if (next && !(next[1] - next[0] > 1e-9))
        return `The axis must rise, and not run from ${next[0]} to ${next[1]}.`;
      if (next && log && next[0] <= 0) return 'A logarithmic axis must start above 0.';
      return edit({ limits: { ...edits.limits, [found.units]: { ...limits, [name]: next } } });
    }
    return (
      <div key={name} className={css.limits}>
        {['from', 'to'].map((end, k) => (
          <NumberField
            key={end}
            label={`${name} ${end}`}
            value={ends[k]}
            onCommit={(value) => commit(value === null ? undefined : (ends.with(k, value) as Range))}
          />
        ))}
      </div>
    );
  });
}

/** An author's caption is kept, with a warning once the settings that it may quote have changed. */
export function CaptionFields({ caption: own, edits, edit, style, restyle }: FigureDraft) {
  const written = style.captioned ? edits.caption : undefined;
  const write = (text: string) => edit({ caption: text === own ? undefined : { text, replaces: own } });
  return (
    <>
      <CheckField checked={style.captioned} onChange={(captioned) => restyle({ captioned })}>
        Caption
      </CheckField>
      {style.captioned && (
        <textarea
          aria-label="Text of the caption"
          rows={3}
          maxLength={2000}
          value={written?.text ?? own}
          onChange={({ target }) => write(target.value)}
        />
      )}
      {written && written.replaces !== own && (
        <p className="problem">The figure has changed since you wrote this. It now shows: {own}</p>
      )}
      {written && (
        <button type="button" className="link" onClick={() => write(own)}>
          Use the figure’s own caption
        </button>
      )}
    </>
  );
}
