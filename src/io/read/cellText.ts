/** A typed cell of a workbook or Parquet file, as delimited text would hold it. */
export function cellText(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'number' || typeof value === 'bigint') return String(value);
  if (typeof value === 'boolean') return value ? '1' : '0';
  return value instanceof Date ? (value.toJSON() ?? '') : '';
}
