import type { Side } from '../../core/portfolio/switch';
import type { Study } from '../../engine/study';
import type { Exposure, Exposures } from '../../engine/items/exposure';

/** What the parts of the view share. */
export interface ItemsProps {
  study: Study;
  exposures: Exposures;
  /** Each model's exposure, with its name and hue. */
  series: (Exposure & { name: string; tone: Side })[];
  /** How to cite a figure of these. */
  source: string;
}
