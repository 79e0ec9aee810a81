import { create } from 'zustand';
import { paperFrame, paperHeight, paperPresets } from '../../figures/file/Sheet';
import type { Frame, palettes } from '../../figures/parts/look';
import type { PlateProps } from '../shared/Plate';

export type Preset = keyof typeof paperPresets;

/** How an author likes their figures. A size that is left out follows the preset. */
export interface Style {
  preset: Preset;
  width?: number;
  type?: number;
  colours: keyof typeof palettes;
  dpi: number;
  captioned: boolean;
}

/** What an author changed in one figure. */
export interface Touches extends Pick<Frame, 'limits' | 'labels'> {
  height?: number;
}

/** Both last for the visit, so that closing the dialog loses nothing. */
export const useStyle = create<Style>(() => ({
  preset: 'page',
  colours: 'light',
  dpi: 300,
  captioned: false,
}));
export const useTouches = create<Record<string, Touches>>(() => ({}));

const smallestType = 5;

/** The size of the file in mm and pt, and the least height in which the figure fits. */
export function paperFor(asked: PlateProps['height'], style: Style, chosenHeight: number | undefined) {
  const preset = paperPresets[style.preset];
  const width = style.width ?? preset.width;
  function natural(type: number): number {
    if (asked === undefined) return Math.round((preset.height * width) / preset.width);
    const frame = paperFrame({ width, height: 0, type });
    return paperHeight(typeof asked === 'number' ? asked : asked(frame.width / frame.size), type);
  }
  let type = style.type ?? preset.type;
  // A page of a paper can take a taller figure, but a slide cannot.
  const slide = style.preset === 'slide' && !style.width;
  while (slide && !style.type && type > smallestType && natural(type) > preset.height) type -= 0.5;
  const usual = slide && typeof asked === 'function' ? preset.height : natural(type);
  const least = typeof asked === 'function' ? natural(type) : Math.min(natural(type), paperHeight(12, type));
  return { width, type, least, height: Math.max(least, chosenHeight ?? usual) };
}
