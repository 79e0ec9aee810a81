import { least, scaleLinear, select, zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import type { Chart } from '../../../figures/parts/chart';
import type { Domain, Range } from '../../../figures/parts/look';
import type { Point } from '../../../figures/parts/placeLabels';
import { IconButton } from '../controls/Icon';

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

type Axes = Pick<Chart, 'x' | 'y'>;

/** What axes show after a pan or zoom. Risk is never negative, and zooming stops before the numbers lose their digits. */
function transformed(axes: Axes, transform: ZoomTransform): Domain | undefined {
  const [x, y] = [transform.rescaleX(axes.x), transform.rescaleY(axes.y)].map(
    (scale) => scale.domain() as Range,
  );
  const shift = Math.max(0, -x[0]);
  const sane = [x, y].every(([low, high]) => high - low > 1e-6 && high - low < 1e6);
  return sane ? { x: [x[0] + shift, x[1] + shift], y } : undefined;
}

/** A step of a key or button, on axes that run from −1 to 1. */
const stepped = (domain: Domain, step: ZoomTransform): Domain =>
  transformed({ x: scaleLinear(domain.x, [-1, 1]), y: scaleLinear(domain.y, [-1, 1]) }, step) ?? domain;

const steps: Record<string, ZoomTransform> = {
  ArrowLeft: zoomIdentity.translate(0.2, 0),
  ArrowRight: zoomIdentity.translate(-0.2, 0),
  ArrowUp: zoomIdentity.translate(0, -0.2),
  ArrowDown: zoomIdentity.translate(0, 0.2),
  '+': zoomIdentity.scale(1.4),
  '=': zoomIdentity.scale(1.4),
  '-': zoomIdentity.scale(1 / 1.4),
};

interface Viewport {
  domain: Domain;
  /** `passing` is set while a gesture goes on; a last call without it follows. */
  onDomain: (domain: Domain, passing?: boolean) => void;
}

export function ZoomButtons({ domain, onDomain, onFit }: Viewport & { onFit: () => void }) {
  return (
    <>
      <IconButton icon="plus" label="Zoom in" onClick={() => onDomain(stepped(domain, steps['+']))} />
      <IconButton icon="minus" label="Zoom out" onClick={() => onDomain(stepped(domain, steps['-']))} />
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
  const dragged = useRef<string>(undefined);
  const [pressed, setPressed] = useState(false);
  const [overGrip, setOverGrip] = useState(false);
  const { frame } = chart;

  // The view is a domain, which links and Fit also set. So each gesture starts afresh from the axes as they then are.
  const gesture = useRef<{ from: Axes; to?: Domain }>(undefined);
  const follow = useEffectEvent(({ type, transform }: D3ZoomEvent<HTMLDivElement, unknown>) => {
    if (type === 'start') gesture.current = { from: chart };
    const now = gesture.current!;
    if (type === 'zoom') now.to = transformed(now.from, transform) ?? now.to;
    if (now.to) onDomain(now.to, type === 'zoom');
  });
  useEffect(() => {
    const element = select(surface.current!);
    const behaviour = zoom<HTMLDivElement, unknown>()
      // A plain wheel and a single finger scroll the page.
      .filter((event: MouseEvent | TouchEvent) => {
        if (event.type === 'wheel') return event.ctrlKey || event.metaKey;
        return 'touches' in event ? event.touches.length > 1 : !event.button && !dragged.current;
      })
      .wheelDelta(({ deltaY }: WheelEvent) => -Math.max(-30, Math.min(30, deltaY)) / 100)
      .on('start zoom end', (event) => event.sourceEvent && follow(event))
      .on(
        'end.reset',
        (event) => event.sourceEvent && queueMicrotask(() => behaviour.transform(element, zoomIdentity)),
      );
    element.call(behaviour).on('dblclick.zoom', null);
    // React listens to touches passively, and so could not keep the page from moving under a dragged handle.
    element.on('touchmove.handle', (event: Event) => dragged.current && event.preventDefault(), {
      passive: false,
    });
    return () => void element.on('.zoom .handle', null);
  }, []);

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
    dragged.current = handle?.onDrag && handle.key;
    setPressed(true);
  }

  function release() {
    dragged.current = undefined;
    setPressed(false);
  }

  function move(event: PointerEvent) {
    if (pressed || dragged.current)
      return handles
        .find(({ key }) => key === dragged.current)
        ?.onDrag?.(pointerPlace(event, event.currentTarget));
    const handle = nearest(event);
    setOverGrip(Boolean(handle?.onDrag));
    onPoint?.(handle?.key);
  }

  function type(event: KeyboardEvent) {
    const { target, currentTarget, ctrlKey, metaKey, altKey, key } = event;
    if (target !== currentTarget || ctrlKey || metaKey || altKey || !steps[key]) return;
    event.preventDefault();
    onDomain(stepped(domain, steps[event.key]));
  }

  return (
    <div
      ref={surface}
      role="group"
      aria-label="Plot. Arrow keys pan; plus and minus zoom."
      tabIndex={0}
      style={{ cursor: pressed ? 'grabbing' : overGrip ? 'grab' : undefined, touchAction: 'pan-y' }}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={release}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && onPoint?.(undefined)}
      onKeyDown={type}
    >
      {children}
    </div>
  );
}
