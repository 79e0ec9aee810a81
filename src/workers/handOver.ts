import { transfer } from 'comlink';
import { buffersOf } from '../engine/runtime/buffers';

const pieceBytes = 2 ** 19;
/** Milliseconds of copying after which the page gets a turn. */
const turnLength = 8;

/** Unlike a timer, a message is not slowed in a background tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}

/**
 * A job's input with copies of its large arrays, marked to be moved to the worker. `postMessage` would copy them in
 * one go, which on a million ratings freezes the page for a tenth of a second.
 */
export async function handOver(input: unknown): Promise<unknown> {
  const copies = new Map<ArrayBufferLike, ArrayBuffer>();
  let since = performance.now();

  async function copyOf(buffer: ArrayBufferLike): Promise<ArrayBuffer> {
    const [from, to] = [new Uint8Array(buffer), new Uint8Array(buffer.byteLength)];
    for (let at = 0; at < from.length; at += pieceBytes) {
      to.set(from.subarray(at, at + pieceBytes), at);
      if (performance.now() - since < turnLength) continue;
      await nextTask();
      since = performance.now();
    }
    copies.set(buffer, to.buffer);
    return to.buffer;
  }

  const isLarge = (value: unknown) =>
    [...buffersOf(value)].some(({ byteLength }) => byteLength >= pieceBytes);

  async function rebuild(value: unknown): Promise<unknown> {
    if (!isLarge(value)) return value;
    if (ArrayBuffer.isView(value)) {
      const { buffer, byteOffset, length, constructor } = value as Uint8Array;
      return Reflect.construct(constructor, [
        copies.get(buffer) ?? (await copyOf(buffer)),
        byteOffset,
        length,
      ]);
    }
    const entries: [string, unknown][] = [];
    for (const [key, part] of Object.entries(value as object)) entries.push([key, await rebuild(part)]);
    return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  }

  const rebuilt = await rebuild(input);
  return copies.size ? transfer(rebuilt, [...copies.values()]) : rebuilt;
}
