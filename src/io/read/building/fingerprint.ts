/** A 64-bit hash (two lanes of multiply and rotate) of typed arrays and JSON values. It tells data apart; it is no seal. */
export function fingerprintOf(parts: unknown[]): string {
  return parts
    .map(wordsOf)
    .reduce(mix, [0x9747b28c, 0x2545f491])
    .map((lane) => (lane >>> 0).toString(16).padStart(8, '0'))
    .join('');
}

function wordsOf(part: unknown): Uint8Array | Int32Array {
  const view = ArrayBuffer.isView(part) ? part : new TextEncoder().encode(JSON.stringify(part ?? null));
  return view instanceof Uint8Array
    ? view
    : new Int32Array(view.buffer, view.byteOffset, view.byteLength / 4);
}

/** Takes in the words and then their count. */
function mix([low, high]: number[], words: Uint8Array | Int32Array): number[] {
  for (let k = 0; k <= words.length; k++) {
    const word = k < words.length ? words[k] : k;
    low = Math.imul(low ^ word, 0x9e3779b1);
    low = (low << 13) | (low >>> 19);
    high = Math.imul(high + word, 0x85ebca77) ^ low;
    high = (high << 17) | (high >>> 15);
  }
  return [low, high];
}
