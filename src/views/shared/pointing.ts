/** Handlers that report `value` while the pointer or the focus is on an element, and then nothing. */
export function pointing<T>(value: T, onPoint?: (value: T | undefined) => void) {
  const [on, off] = [value, undefined].map((next) => () => onPoint?.(next));
  return { onPointerEnter: on, onPointerLeave: off, onFocus: on, onBlur: off };
}
