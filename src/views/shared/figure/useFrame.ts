import { useCallback, useMemo, useState, type RefCallback } from 'react';
import type { Frame } from '../../../figures/parts/look';
import { usePalette } from '../theme';

/** The frame that fills an element, with that element's type size, and the ref to give it. */
export function useFrame(): [Frame | undefined, RefCallback<HTMLElement>] {
  const palette = usePalette();
  const [room, setRoom] = useState<Omit<Frame, 'palette'>>();
  const ref = useCallback((element: HTMLElement) => {
    const measure = () => {
      const next = {
        width: element.clientWidth,
        height: element.clientHeight,
        size: parseFloat(getComputedStyle(element).fontSize),
      };
      setRoom((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [
    useMemo(() => (room?.width && room.height ? { ...room, palette } : undefined), [room, palette]),
    ref,
  ];
}
