import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
} from 'react';
import { Sheet, sheetMargin } from '../../figures/file/Sheet';
import type { LabelEdit } from '../../figures/parts/look';
import { findAdjustables } from './adjustables';
import type { FigureDraft } from './draft';
import css from './export.module.css';

const directions: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The file, with a button over each label: drag it or use the arrow keys to move it; Delete hides it. */
export function Preview({ ref, ...draft }: FigureDraft & { ref: RefObject<HTMLDivElement | null> }) {
  const { edits, edit, style, paper, frame, found, onFound } = draft;
  const { draw } = paper;
  const caption = style.captioned ? (edits.caption?.text ?? draft.caption) : '';
  const drawn = useMemo(
    () => (
      <Sheet frame={frame} caption={caption}>
        {draw(frame)}
      </Sheet>
    ),
    [draw, frame, caption],
  );
  useEffect(() => {
    const request = requestAnimationFrame(() => onFound(findAdjustables(ref.current!.querySelector('svg')!)));
    return () => cancelAnimationFrame(request);
  }, [drawn, onFound, ref]);

  const [chosenKey, choose] = useState<string>();
  const chosen = found.labels.find(({ key }) => key === chosenKey);
  const { labels } = edits;
  const change = (key: string, to: LabelEdit) =>
    edit({ labels: { ...labels, [key]: { ...labels?.[key], ...to } } });
  const shift = (key: string, [x, y]: number[], { dx = 0, dy = 0 } = labels?.[key] ?? {}) =>
    change(key, { dx: dx + x, dy: dy + y });
  const grip = useRef({ x: 0, y: 0, from: {} });

  function drag({ type, button, currentTarget, pointerId, clientX, clientY }: PointerEvent, key: string) {
    if (type === 'pointerdown' && !button) {
      choose(key);
      currentTarget.setPointerCapture(pointerId);
      grip.current = { x: clientX, y: clientY, from: labels?.[key] ?? {} };
    } else if (currentTarget.hasPointerCapture(pointerId)) {
      const typeSize = ref.current!.clientWidth / (frame.width / frame.size + 2 * sheetMargin);
      const { x, y, from } = grip.current;
      shift(key, [(clientX - x) / typeSize, (clientY - y) / typeSize], from);
    }
  }

  function press(event: KeyboardEvent, key: string) {
    const step = directions[event.key]?.map((sign) => sign * (event.shiftKey ? 2 : 0.25));
    if (step) shift(key, step);
    else if (event.key === 'Delete' || event.key === 'Backspace') {
      const { nextElementSibling, previousElementSibling, parentElement } = event.currentTarget;
      ((nextElementSibling ?? previousElementSibling ?? parentElement) as HTMLElement).focus();
      change(key, { hidden: true });
    } else return;
    event.preventDefault();
  }

  const handles = found.labels.map(({ key, text, fixed, place }) => (
    <button
      key={key}
      type="button"
      aria-label={`Label: ${text}`}
      aria-describedby="label-help"
      aria-current={key === chosenKey}
      style={place}
      onFocus={() => choose(key)}
      {...(fixed
        ? { 'data-fixed': true, onClick: () => choose(key) }
        : {
            onPointerDown: (event) => drag(event, key),
            onPointerMove: (event) => drag(event, key),
            onKeyDown: (event) => press(event, key),
          })}
    />
  ));

  const entries = Object.entries(labels ?? {});
  const hidden = entries.filter(([, each]) => each.hidden).length;
  const shown = Object.fromEntries(entries.map(([key, { hidden: _, ...rest }]) => [key, rest]));
  function reset() {
    edit({ labels: undefined, limits: undefined });
    choose(undefined);
  }
  const tool = (words: string, enabled: unknown, act: () => void) => (
    <button type="button" className="quiet" disabled={!enabled} onClick={act}>
      {words}
    </button>
  );

  return (
    <div className={`stack ${css.preview}`}>
      <div className={css.desk} role="region" aria-label="Preview" tabIndex={0}>
        <div className={css.sheet} ref={ref} style={{ maxWidth: `${Math.max(paper.width * 1.6, 150)}mm` }}>
          {drawn}
          <div className={css.handles} role="group" aria-label="Labels" tabIndex={-1}>
            {handles}
          </div>
        </div>
      </div>
      {(handles.length > 0 || labels) && (
        <div className="row">
          <p id="label-help" className="aside">
            Choose a label to retype it. Drag it, or move it with the arrow keys; Delete hides it.
          </p>
          <input
            key={chosen?.key}
            className={css.labelText}
            aria-label="Text of the label"
            placeholder={chosen?.own || 'Text of the label'}
            maxLength={120}
            disabled={chosen?.own === undefined}
            defaultValue={chosen && (labels?.[chosen.key]?.text ?? chosen.own)}
            onChange={({ target }) => change(chosen!.key, { text: target.value.trim() || undefined })}
          />
          {tool('Hide label', chosen && !chosen.fixed, () => change(chosen!.key, { hidden: true }))}
          {tool(`Show hidden${hidden ? ` (${hidden})` : ''}`, hidden, () => edit({ labels: shown }))}
          {tool('Reset labels and axes', labels ?? edits.limits, reset)}
        </div>
      )}
    </div>
  );
}
