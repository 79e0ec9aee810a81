import type { Box } from './chart';
import type { Frame } from './look';

export const scoped = ({ scope = '' }: Frame, key: string): string => scope + key;

/** What an author typed in place of a label's text, if anything. */
export const typedText = (frame: Frame, key: string): string | undefined =>
  frame.labels?.[scoped(frame, key)]?.text;

/** A label's box as the author wants it: moved, though never out of the figure, or hidden. */
export function adjusted(frame: Frame, key: string, box: Box): Box | undefined {
  const edit = frame.labels?.[scoped(frame, key)];
  if (!edit) return box;
  if (edit.hidden) return undefined;
  const dx = Math.max(-box.left, Math.min(frame.width - box.right, (edit.dx ?? 0) * frame.size));
  const dy = Math.max(-box.top, Math.min(frame.height - box.bottom, (edit.dy ?? 0) * frame.size));
  return { left: box.left + dx, right: box.right + dx, top: box.top + dy, bottom: box.bottom + dy };
}
