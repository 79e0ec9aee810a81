import type { Market } from '../../core/market/market';
import { Refusal } from '../../core/refusal';
import { fingerprintOf } from '../read/building/fingerprint';
import type { InputFile } from '../read/files/inputFile';
import { checkSize } from '../read/files/limits';
import { unpack } from '../read/files/sources';
import { openTable, readRows } from '../read/tables/table';
import { checkAssetCount } from './assetCount';
import { readHistory } from './history';
import { readOrLibrary } from './orLibrary';

/** The whole file is held as text cells. */
const mostBytes = 50e6;

/** A download has up to nine columns for each asset. */
const mostFields = 9;

export interface MarketFile {
  /** A fingerprint of what was read. */
  id: string;
  market: Market;
  /** What the reading left out. */
  notes: string[];
}

/** A table of prices or returns, or an OR-Library portfolio file. */
export async function readMarket(file: InputFile): Promise<MarketFile> {
  const [source] = await unpack([file]);
  if (!source) throw new Refusal(`${file.path} is empty.`);
  checkSize(file.path, source.size, mostBytes);
  const { top, width, zone } = await openTable(source);
  try {
    // Past the limit for certain, as dates and row numbers take at most two columns.
    checkAssetCount(Math.max(2, (width - 2) / mostFields));
    const rows = await readRows(file);
    const { market, notes } = /^\d+,*$/.test(top[0].cells.join())
      ? { market: readOrLibrary(rows), notes: [] }
      : readHistory(rows, zone);
    const parts =
      'dates' in market
        ? [market.names, market.dates, ...market.series.map(({ values }) => values)]
        : [market];
    return { id: fingerprintOf(parts), market, notes };
  } catch (error) {
    const unplaced = error instanceof Refusal && !error.message.startsWith(file.path);
    throw unplaced ? new Refusal(`${file.path}: ${error.message}`) : error;
  }
}
