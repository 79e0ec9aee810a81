/** Text that looks the same is the same: accents are composed, and a no-break space is a space. */
export const canonical = (text: string): string =>
  /[\u00a0-\uffff]/.test(text) ? text.normalize().replaceAll('\u00a0', ' ') : text;

export const hexOf = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

const decoder = new TextDecoder();

/** Old writers store text as bytes. Other bytes, such as a binary id, are written in hexadecimal. */
function bytesText(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  return /\ufffd|[^\P{Cc}\t\n\r]/u.test(text) ? hexOf(bytes) : cellText(text);
}

/** A typed cell of a workbook, a Parquet file or a JSON record, as delimited text would hold it. */
export function cellText(value: unknown): string {
  if (typeof value === 'string') return canonical(value).trim();
  // A float this large has lost its last digits, and must not pass for an id that has them.
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential();
  if (value instanceof Uint8Array) return bytesText(value);
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (Array.isArray(value)) return `[${value.map(cellText).join(', ')}]`;
  if (typeof value === 'boolean') return value ? '1' : '0';
  return value instanceof Date ? (value.toJSON() ?? '') : '';
}
