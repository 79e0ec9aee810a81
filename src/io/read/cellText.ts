/** Text that looks the same is the same: accents are composed, and a no-break space is a space. */
export const canonical = (text: string): string =>
  /[\u00a0-\uffff]/.test(text) ? text.normalize().replaceAll('\u00a0', ' ') : text;

/** A typed cell of a workbook or Parquet file, as delimited text would hold it. */
export function cellText(value: unknown): string {
  if (typeof value === 'string') return canonical(value).trim();
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (Array.isArray(value)) return `[${value.map(cellText).join(', ')}]`;
  if (typeof value === 'boolean') return value ? '1' : '0';
  return value instanceof Date ? (value.toJSON() ?? '') : '';
}
