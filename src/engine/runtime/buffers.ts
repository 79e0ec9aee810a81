/** The memory behind every typed array in a plain value. */
export function buffersOf(value: unknown, found = new Set<ArrayBufferLike>()): Set<ArrayBufferLike> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer);
  else if (typeof value === 'object' && value)
    for (const part of Object.values(value)) buffersOf(part, found);
  return found;
}
