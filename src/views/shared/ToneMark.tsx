import type { Tone } from '../../figures/parts/look';
import { markPath, shapeOf } from '../../figures/parts/Mark';

/** A list's hue and shape, in a line of text. */
export function ToneMark({ tone }: { tone: Tone }) {
  return (
    <svg className="tone-mark" viewBox="-6 -6 12 12" aria-hidden>
      <path d={markPath(shapeOf(tone), 4.4)} fill={`var(--${tone})`} />
    </svg>
  );
}
