import { minIndex } from 'd3';
import { useRef, useState, type ReactNode } from 'react';
import { indices } from '../../../core/data/sparse';
import { contains, type Box } from '../../../figures/parts/chart';
import type { Frame } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';
import { pointerPlace } from './PlaneSurface';
import { Tooltip } from './Tooltip';

/** Handlers that tell where the pointer is, for as long as it is pressed. */
export function dragging(onDrag: (to: Point) => void) {
  function follow(event: React.PointerEvent) {
    const { currentTarget, pointerId, type, button } = event;
    if (type === 'pointerdown' && !button) currentTarget.setPointerCapture(pointerId);
    if (currentTarget.hasPointerCapture(pointerId)) onDrag(pointerPlace(event, currentTarget));
  }
  return { onPointerDown: follow, onPointerMove: follow };
}

interface PickableProps {
  frame: Frame;
  /** Marks are known by their numbers, as there may be hundreds of thousands. One that is not drawn has no place. */
  count: number;
  placeOf: (mark: number) => Point | undefined;
  /** Ringed, as the mark under the pointer is. */
  current: (Point | undefined)[];
  tooltip: (mark: number) => ReactNode;
  onPick: (mark: number) => void;
  children: ReactNode;
}

/** Makes a plot's marks answer to the pointer: the nearest has a ring and a tooltip, and a click picks it. */
export function Pickable({ frame, count, placeOf, current, tooltip, onPick, children }: PickableProps) {
  const [pointed, setPointed] = useState(-1);
  const at = pointed >= 0 && pointed < count ? placeOf(pointed) : undefined;

  function nearest(event: React.MouseEvent): number {
    const { x, y } = pointerPlace(event, event.currentTarget);
    const distance = (place?: Point) => (place ? Math.hypot(place.x - x, place.y - y) : Infinity);
    const mark = minIndex(indices(count), (each) => distance(placeOf(each)));
    return mark >= 0 && distance(placeOf(mark)) < frame.size ? mark : -1;
  }

  return (
    <div
      style={{ cursor: at && 'pointer' }}
      onPointerMove={(event) => setPointed(nearest(event))}
      onPointerLeave={() => setPointed(-1)}
      onClick={(event) => nearest(event) >= 0 && onPick(nearest(event))}
    >
      {children}
      {[...current, at].map(
        (ring, k) =>
          ring && <span key={k} className="ring" style={{ translate: `${ring.x}px ${ring.y}px` }} />,
      )}
      {at && (
        <Tooltip frame={frame} at={at}>
          {tooltip(pointed)}
        </Tooltip>
      )}
    </div>
  );
}

interface BinsProps {
  /** `label` is what is chosen, and `said` names its button. */
  bins: { label: string; said: string; box: Box; title?: string }[];
  chosen: string[];
  onChoose: (labels: string[]) => void;
  /** False where the bins are in no one line. */
  runs?: boolean;
  children: ReactNode;
}

/** Makes a chart's bars a filter: a click adds or drops a bin, and a drag chooses a run of them. */
export function Bins({ bins, chosen, onChoose, runs = true, children }: BinsProps) {
  const brush = useRef({ from: -1, moved: false });

  function follow(event: React.PointerEvent) {
    const { x, y } = pointerPlace(event, event.currentTarget);
    const bin = bins.findIndex(({ box }) => contains(box, x, y));
    if (event.type === 'pointerdown') brush.current = { from: bin, moved: false };
    const { from, moved } = brush.current;
    if (!event.buttons || !runs || bin < 0 || from < 0 || (bin === from && !moved)) return;
    brush.current.moved = true;
    const run = bins.slice(Math.min(from, bin), Math.max(from, bin) + 1).map(({ label }) => label);
    if (run.join() !== chosen.join()) onChoose(run);
  }

  function toggle(label: string, byPointer: boolean) {
    if (!(byPointer && brush.current.moved))
      onChoose(chosen.includes(label) ? chosen.filter((other) => other !== label) : [...chosen, label]);
  }

  return (
    <div
      className="bins"
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerLeave={() => (brush.current.from = -1)}
    >
      {children}
      {bins.map(({ label, said, title, box: { left, top, right, bottom } }) => (
        <button
          key={label}
          type="button"
          aria-label={said}
          aria-pressed={chosen.includes(label)}
          title={title}
          style={{ left, top, width: right - left, height: bottom - top }}
          onClick={({ detail }) => toggle(label, detail > 0)}
        />
      ))}
    </div>
  );
}
