import type { Market } from '../../core/market/market';
import { Refusal } from '../../core/refusal';
import { fingerprintOf } from '../read/fingerprint';
import type { InputFile } from '../read/inputFile';
import { checkSize } from '../read/limits';
import { unpack } from '../read/sources';
import { openTable, readRows } from '../read/table';
import { checkAssetCount } from './assetCount';
import { readHistory } from './history';
import { readOrLibrary } from './orLibrary';

/** The whole file is held as text cells. */
const mostBytes = 50e6;

/** A table of prices or returns, or an OR-Library portfolio file, with a fingerprint of what was read. */
export async function readMarket(file: InputFile): Promise<{ id: string; market: Market }> {
  const [source] = await unpack([file]);
  if (!source) throw new Refusal(`${file.path} is empty.`);
  checkSize(file.path, source.size, mostBytes);
  const { top, width } = await openTable(source);
  try {
    // Past the limit for certain, as dates and row numbers take at most two columns.
    checkAssetCount(Math.max(2, width - 2));
    const rows = await readRows(file);
    const market = /^\d+,*$/.test(top[0].cells.join()) ? readOrLibrary(rows) : readHistory(rows);
    const parts =
      'dates' in market
        ? [market.names, market.dates, ...market.series.map(({ values }) => values)]
        : [market];
    return { id: fingerprintOf(parts), market };
  } catch (error) {
    const unplaced = error instanceof Refusal && !error.message.startsWith(file.path);
    throw unplaced ? new Refusal(`${file.path}: ${error.message}`) : error;
  }
}
