import type { Shape } from '../parts/Mark';
import type { Palette } from '../parts/look';

/** The colour and shape of each `Outcome`. */
export const outcomeLooks: { colour: keyof Palette; shape: Shape }[] = [
  { colour: 'personalized', shape: 'circle' },
  { colour: 'muted', shape: 'diamond' },
  { colour: 'popular', shape: 'square' },
  { colour: 'faint', shape: 'circle' },
  { colour: 'grid', shape: 'circle' },
];
