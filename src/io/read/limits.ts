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
  /** Comparisons made from all the rankings of a file, and from one ranking. */
  rankingPairs: 100_000_000,
  pairsPerRanking: 2_000,
};

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const formatBytes = (bytes: number): string =>
  bytes >= 1e9 ? `${+(bytes / 1e9).toFixed(1)} GB` : `${+(bytes / 1e6).toFixed(1)} MB`;
