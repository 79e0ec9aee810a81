import type { ReactNode } from 'react';
import type { Chart } from '../../figures/parts/chart';
import { pointerPlace } from '../shared/figure/PlaneSurface';

interface AlongSliderProps {
  chart: Chart;
  onB: (b: number) => void;
  /** Gets the `data-item` under the pointer. */
  onLight: (key: string | undefined) => void;
  children: ReactNode;
}

/** Makes a figure whose x is b answer to the pointer, as the slider does. */
export function AlongSlider({ chart: { x, box }, onB, onLight, children }: AlongSliderProps) {
  function follow(event: React.PointerEvent) {
    const { currentTarget, pointerId, type, button, target } = event;
    const at = pointerPlace(event, currentTarget).x;
    if (type === 'pointerdown' && !button && at >= box.left) currentTarget.setPointerCapture(pointerId);
    if (currentTarget.hasPointerCapture(pointerId)) onB(x.invert(at));
    else onLight((target as Element).closest('[data-item]')?.getAttribute('data-item') ?? undefined);
  }
  return (
    <div
      className="scrubbed"
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerLeave={() => onLight(undefined)}
    >
      {children}
    </div>
  );
}
