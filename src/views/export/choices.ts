import { cross, range } from 'd3';
import * as v from 'valibot';
import { create } from 'zustand';
import { paperFrame, paperHeight, paperPresets } from '../../figures/file/Sheet';
import { palettes } from '../../figures/parts/look';
import type { FigureForm, FigureSpec } from '../../figures/figureSpec';

export type Preset = keyof typeof paperPresets;

const between = (low: number, high: number) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));

export const styleSchema = v.object({
  preset: v.picklist(Object.keys(paperPresets) as Preset[]),
  width: v.optional(between(30, 600)),
  type: v.optional(between(4, 36)),
  colours: v.picklist(Object.keys(palettes) as (keyof typeof palettes)[]),
  dpi: between(36, 2400),
  captioned: v.boolean(),
});

/** How an author likes a figure. A size that is left out follows the preset. */
export type Style = v.InferOutput<typeof styleSchema>;

/** The last that was chosen in this visit, for the figures that have none of their own. */
export const useLastStyle = create<Style>(() => ({
  preset: 'page',
  colours: 'light',
  dpi: 300,
  captioned: false,
}));

/** In pt. Smaller type cannot be read from the back of a room. */
const smallestOnSlide = 10;

/** The size of the file in mm and pt, the least height in which the figure fits, and the form of it that is drawn. */
export function paperFor(figure: FigureSpec, style: Style, chosenHeight: number | undefined) {
  const preset = paperPresets[style.preset];
  const width = style.width ?? preset.width;
  function needed({ height }: FigureForm, type: number): number {
    if (height === undefined) return Math.round((preset.height * width) / preset.width);
    const frame = paperFrame({ width, height: 0, type });
    return paperHeight(typeof height === 'number' ? height : height(frame.width / frame.size), type);
  }

  // A page of a paper can take a taller figure, but a slide cannot.
  const slide = style.preset === 'slide' && !style.width;
  const whole = { draw: figure.draw, height: figure.heightInFile ?? figure.height };
  const forms = slide && figure.compact ? [whole, figure.compact] : [whole];
  const types =
    slide && !style.type ? range(preset.type, smallestOnSlide - 0.1, -0.5) : [style.type ?? preset.type];
  const tries = cross(forms, types);
  const [form, type] =
    tries.find((one) => needed(...one) <= (chosenHeight ?? preset.height)) ?? tries[tries.length - 1];

  const natural = needed(form, type);
  const stretches = typeof form.height === 'function';
  const least = stretches ? natural : Math.min(natural, paperHeight(12, type));
  const height = Math.max(least, chosenHeight ?? (slide && stretches ? preset.height : natural));
  return { width, type, least, height, draw: form.draw, compact: form !== whole };
}
