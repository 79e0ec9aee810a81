import { Refusal } from '../../../core/refusal';
import { formatCount } from '../../../core/numbers';

export const limits = {
  /** Of one file, packed or unpacked, and of a whole archive. */
  bytes: 4e9,
  /** How many times its own size an archive may unpack to, once that is past `smallBytes`. */
  expansion: 200,
  smallBytes: 16e6,
  /** Of a workbook, or of a Parquet file inside an archive, unpacked: these are held in memory whole. */
  wholeBytes: 256e6,
  files: 20_000,
  lineLength: 4e6,
  /** Past this many rows, a sample of whole users is kept. */
  rows: 10_000_000,
  kinds: 255,
  /** Of a file of rankings, whose few lines can stand for any number. */
  voters: 1_000_000,
  /** A longer ranking gives a sample of its comparisons. */
  pairsPerRanking: 2_000,
};

export const formatBytes = (bytes: number): string =>
  bytes >= 1e9 ? `${+(bytes / 1e9).toFixed(1)} GB` : `${+(bytes / 1e6).toFixed(1)} MB`;

export function checkSize(path: string, bytes: number, limit = limits.bytes): void {
  if (bytes > limit) throw new Refusal(`${path} holds more than the limit of ${formatBytes(limit)}.`);
}

export function checkFileCount(count: number): void {
  if (count > limits.files) throw new Refusal(`There are more than ${formatCount(limits.files)} files.`);
}

export function checkExpansion(path: string, packed: number, unpacked: number): void {
  checkSize(path, unpacked);
  if (unpacked > limits.smallBytes && unpacked > packed * limits.expansion) {
    throw new Refusal(`${path} unpacks to more than ${limits.expansion} times its size, which is the limit.`);
  }
}
