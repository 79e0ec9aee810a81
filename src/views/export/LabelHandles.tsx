import { useRef, type KeyboardEvent, type PointerEvent } from 'react';
import { sheetMargin } from '../../figures/file/Sheet';
import type { Frame, LabelEdit } from '../../figures/parts/look';
import type { FoundLabel } from './adjustables';
import css from './export.module.css';

interface LabelHandlesProps {
  frame: Frame;
  labels: FoundLabel[];
  chosen: string | undefined;
  onChoose: (key: string) => void;
  onChange: (key: string, change: LabelEdit) => void;
}

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A button over each label of the preview: drag it or use the arrow keys to move it; Delete hides it. */
export function LabelHandles({ frame, labels, chosen, onChoose, onChange }: LabelHandlesProps) {
  const drag = useRef({ x: 0, y: 0, dx: 0, dy: 0 });
  function offsetOf(key: string) {
    const { dx = 0, dy = 0 } = frame.labels?.[key] ?? {};
    return { dx, dy };
  }

  function press({ currentTarget, pointerId, clientX, clientY, button }: PointerEvent, key: string) {
    if (button) return;
    onChoose(key);
    currentTarget.setPointerCapture(pointerId);
    drag.current = { x: clientX, y: clientY, ...offsetOf(key) };
  }

  function move({ currentTarget, pointerId, clientX, clientY }: PointerEvent, key: string) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const typeSize = currentTarget.parentElement!.clientWidth / (frame.width / frame.size + 2 * sheetMargin);
    const { x, y, dx, dy } = drag.current;
    onChange(key, { dx: dx + (clientX - x) / typeSize, dy: dy + (clientY - y) / typeSize });
  }

  function type(event: KeyboardEvent, key: string) {
    const direction = directions[event.key];
    if (direction) {
      const [{ dx, dy }, step] = [offsetOf(key), event.shiftKey ? 2 : 0.25];
      onChange(key, { dx: dx + step * direction[0], dy: dy + step * direction[1] });
    } else if (event.key === 'Delete' || event.key === 'Backspace') {
      const { nextElementSibling, previousElementSibling, parentElement } = event.currentTarget;
      ((nextElementSibling ?? previousElementSibling ?? parentElement) as HTMLElement).focus();
      onChange(key, { hidden: true });
    } else return;
    event.preventDefault();
  }

  return (
    <div className={css.handles} role="group" aria-label="Labels" tabIndex={-1}>
      {labels.map(({ key, text, fixed, left, top, width, height }) => (
        <button
          key={key}
          type="button"
          aria-label={`Label: ${text}`}
          aria-describedby="label-help"
          aria-current={key === chosen}
          style={{ left: `${left}%`, top: `${top}%`, width: `${width}%`, height: `${height}%` }}
          onFocus={() => onChoose(key)}
          {...(fixed
            ? { 'data-fixed': true, onClick: () => onChoose(key) }
            : {
                onPointerDown: (event) => press(event, key),
                onPointerMove: (event) => move(event, key),
                onKeyDown: (event) => type(event, key),
              })}
        />
      ))}
    </div>
  );
}
