import { least } from 'd3';
import { useEffect, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { Chart } from '../../figures/parts/chart';
import type { Domain, Range } from '../../figures/parts/look';
import type { Point } from '../../figures/parts/placeLabels';
import { IconButton } from './Icon';

/** Something on the plot that answers the pointer. */
export interface Handle extends Point {
  key: string;
  /** Makes it draggable; gets the pointer's place in pixels. */
  onDrag?: (to: Point) => void;
}

export function pointerPlace(
  { clientX, clientY }: { clientX: number; clientY: number },
  element: Element,
): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

const scaled = ([low, high]: Range, factor: number, about = (low + high) / 2): Range => [
  about + (low - about) * factor,
  about + (high - about) * factor,
];

/** Risk is never negative, and zooming stops before the numbers lose their digits. */
function limited(next: Domain, last: Domain): Domain {
  const sane = [next.x, next.y].every(([low, high]) => high - low > 1e-6 && high - low < 1e6);
  const shift = Math.max(0, -next.x[0]);
  return sane ? { x: [next.x[0] + shift, next.x[1] + shift], y: next.y } : last;
}

const zoomed = (domain: Domain, factor: number, about?: Point) =>
  limited({ x: scaled(domain.x, factor, about?.x), y: scaled(domain.y, factor, about?.y) }, domain);

/** Moves the view by shares of its width and height. */
function panned(domain: Domain, dx: number, dy: number): Domain {
  const moved = ([low, high]: Range, share: number): Range => [
    low + share * (high - low),
    high + share * (high - low),
  ];
  return limited({ x: moved(domain.x, dx), y: moved(domain.y, dy) }, domain);
}

const keyMoves: Record<string, (domain: Domain) => Domain> = {
  ArrowLeft: (domain) => panned(domain, -0.1, 0),
  ArrowRight: (domain) => panned(domain, 0.1, 0),
  ArrowUp: (domain) => panned(domain, 0, 0.1),
  ArrowDown: (domain) => panned(domain, 0, -0.1),
  '+': (domain) => zoomed(domain, 0.8),
  '=': (domain) => zoomed(domain, 0.8),
  '-': (domain) => zoomed(domain, 1.25),
};

interface Viewport {
  domain: Domain;
  onDomain: (domain: Domain) => void;
}

export function ZoomButtons({ domain, onDomain, onFit }: Viewport & { onFit: () => void }) {
  return (
    <>
      <IconButton icon="plus" label="Zoom in" onClick={() => onDomain(zoomed(domain, 0.7))} />
      <IconButton icon="minus" label="Zoom out" onClick={() => onDomain(zoomed(domain, 1 / 0.7))} />
      <IconButton icon="fit" label="Fit to the items and optima" onClick={onFit} />
    </>
  );
}

interface PlaneSurfaceProps extends Viewport {
  chart: Chart;
  /** Where two are in reach, the nearer wins. */
  handles: Handle[];
  onPoint?: (key: string | undefined) => void;
  children: ReactNode;
}

/** Makes a plot answer to pointer and keys: point at or drag a handle, drag elsewhere to pan, pinch or Ctrl-scroll to zoom. */
export function PlaneSurface({ chart, domain, onDomain, handles, onPoint, children }: PlaneSurfaceProps) {
  const surface = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<{ key?: string; from: Point; domain: Domain }>();
  const [overGrip, setOverGrip] = useState(false);
  const { box, frame } = chart;

  // React listens to wheel and touch events passively, and so could not keep the page from moving.
  useEffect(() => {
    const element = surface.current!;
    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    const zoom = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { x, y } = pointerPlace(event, element);
      const factor = Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 150);
      onDomain(zoomed(domain, factor, { x: chart.x.invert(x), y: chart.y.invert(y) }));
    };
    element.addEventListener('wheel', zoom, options);
    element.addEventListener('touchmove', (event) => drag?.key && event.preventDefault(), options);
    return () => listening.abort();
  }, [chart, domain, onDomain, drag]);

  function nearest(event: PointerEvent): Handle | undefined {
    const { x, y } = pointerPlace(event, event.currentTarget);
    const distance = (handle: Handle) => Math.hypot(handle.x - x, handle.y - y) - (handle.onDrag ? 3 : 0);
    const handle = least(handles, distance);
    if (handle && distance(handle) < frame.size * (event.pointerType === 'touch' ? 2 : 1.2)) return handle;
    const label = (event.target as Element).closest('[data-label]')?.getAttribute('data-label');
    return handles.find(({ key }) => key === label);
  }

  function press(event: PointerEvent) {
    if (event.button) return;
    const handle = nearest(event);
    onPoint?.(handle?.key);
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ key: handle?.onDrag && handle.key, from: pointerPlace(event, event.currentTarget), domain });
  }

  function move(event: PointerEvent) {
    const to = pointerPlace(event, event.currentTarget);
    if (drag?.key) return handles.find(({ key }) => key === drag.key)?.onDrag?.(to);
    if (drag) {
      const [dx, dy] = [
        (drag.from.x - to.x) / (box.right - box.left),
        (to.y - drag.from.y) / (box.bottom - box.top),
      ];
      return onDomain(panned(drag.domain, dx, dy));
    }
    const handle = nearest(event);
    setOverGrip(Boolean(handle?.onDrag));
    onPoint?.(handle?.key);
  }

  function type(event: KeyboardEvent) {
    if (
      event.target !== event.currentTarget ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !keyMoves[event.key]
    )
      return;
    event.preventDefault();
    onDomain(keyMoves[event.key](domain));
  }

  return (
    <div
      ref={surface}
      role="group"
      aria-label="Plot. Arrow keys pan; plus and minus zoom."
      tabIndex={0}
      style={{ cursor: drag ? 'grabbing' : overGrip ? 'grab' : undefined, touchAction: 'pan-y' }}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={() => setDrag(undefined)}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && onPoint?.(undefined)}
      onKeyDown={type}
    >
      {children}
    </div>
  );
}
