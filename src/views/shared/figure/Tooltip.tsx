import type { ReactNode } from 'react';
import type { Frame } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';

/** A note by a point of a figure, on the side that has more room. */
export function Tooltip({ frame, at, children }: { frame: Frame; at: Point; children: ReactNode }) {
  const gap = frame.size;
  const style = {
    ...(at.x < frame.width / 2 ? { left: at.x + gap } : { right: frame.width - at.x + gap }),
    ...(at.y < frame.height / 3 ? { top: at.y + gap } : { bottom: frame.height - at.y + gap }),
  };
  return (
    <div className="tooltip" style={style}>
      {children}
    </div>
  );
}
