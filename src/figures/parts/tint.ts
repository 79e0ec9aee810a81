import { hcl } from 'd3';
import type { Frame } from './look';

/** Teal, purple, olive and crimson: well apart, and clear of the hues that mean personalized and popular. */
const hues = [185, 315, 95, 5];

/** The frame with its accent turned to the `index`th hue. In greyscale, dark and light take turns instead. */
export function tinted(frame: Frame, index: number): Frame {
  const { c, l } = hcl(frame.palette.accent);
  const colour = c > 1 ? hcl(hues[index % hues.length], 52, l) : hcl(0, 0, index % 2 ? 55 : 15);
  return { ...frame, palette: { ...frame.palette, accent: colour.formatHex() } };
}

/** The frame with another colour for its text tone, whose marks are round. */
export const inked = (frame: Frame, text: string): Frame => ({
  ...frame,
  palette: { ...frame.palette, text },
});
