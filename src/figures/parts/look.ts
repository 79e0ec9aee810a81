/** Literal colours: a figure must stand alone in a file, where no style sheet reaches it. */
export interface Palette {
  background: string;
  /** A panel or a well, a step away from the background. */
  surface: string;
  text: string;
  muted: string;
  /** Marks that are only context. */
  faint: string;
  grid: string;
  personalized: string;
  popular: string;
  /** Mixes of the two lists, and whatever else must stand out from both. */
  accent: string;
}

export const palettes = {
  light: {
    background: '#ffffff',
    surface: '#f4f5f7',
    text: '#191d26',
    muted: '#5b6372',
    faint: '#a9b0bc',
    grid: '#e6e8ed',
    personalized: '#2557d6',
    popular: '#b54a06',
    accent: '#08776b',
  },
  dark: {
    background: '#12151c',
    surface: '#1c212b',
    text: '#e9ecf2',
    muted: '#a2abbb',
    faint: '#596273',
    grid: '#282e3a',
    personalized: '#7ea6ff',
    popular: '#ffa25e',
    accent: '#52d3bd',
  },
  greyscale: {
    background: '#ffffff',
    surface: '#f4f4f4',
    text: '#000000',
    muted: '#555555',
    faint: '#b4b4b4',
    grid: '#e8e8e8',
    personalized: '#000000',
    popular: '#767676',
    accent: '#444444',
  },
} satisfies Record<string, Palette>;

/** What a mark stands for. Each has a hue and a shape, so that greyscale loses nothing. */
export type Tone = 'personalized' | 'popular' | 'accent' | 'text' | 'muted' | 'faint';

export type Range = [from: number, to: number];

export interface Domain {
  x: Range;
  y: Range;
}

/** What an author did to a label. A move is in type sizes. */
export interface LabelEdit {
  dx?: number;
  dy?: number;
  hidden?: boolean;
  text?: string;
}

/** The room and the style that a figure is drawn in. */
export interface Frame {
  width: number;
  height: number;
  palette: Palette;
  /** Type size; margins, marks and strokes scale with it. */
  size: number;
  /** Axis limits chosen for an export, in the units that the axes show. */
  limits?: { x?: Range; y?: Range };
  /** By the labels' keys. */
  labels?: Record<string, LabelEdit>;
  /** Goes before the keys of labels, to tell those of one panel from another's. */
  scope?: string;
  /** Nothing will move, as in a file, so labels need not keep clear of where a mark might go. */
  still?: boolean;
  /** No page surrounds it, as in a file or an embed, so it draws its own key and titles. */
  standalone?: boolean;
}

export const fontName = 'Inter Variable';
export const fontFamily = `'${fontName}', Inter, system-ui, sans-serif`;
