import { gzipSync, strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { read, rowsIn } from '../../../testing/files';
import { workbook } from '../../../testing/workbook';
import { readDataset } from '../readDataset';

const csv = strToU8('user,item,rating\n1,é,4.5\n2,é,3\n');
const parquet = new Uint8Array(
  parquetWriteBuffer({
    columnData: [
      { name: 'tags', data: [[], ['a', 'b'], ['c']], type: 'JSON' },
      { name: 'user', data: [1n, 2n, 3n], type: 'INT64' },
      { name: 'item', data: ['é', 'é', 'é'], type: 'STRING' },
      { name: 'rating', data: [4.5, 3, null], type: 'FLOAT' },
    ],
  }),
);

const xlsx = workbook([['Our ratings'], ['User', 'Item', 'Rating'], [1, 'é', 4.5], [2, 'é', 3]]);

const containers = Object.entries({
  'a.csv.gz': gzipSync(csv),
  'a.zip': zipSync({ 'a/r.csv': csv, '__MACOSX/a/._r.csv': new Uint8Array(9) }),
  'b.zip': zipSync({ 'r.csv.gz': gzipSync(csv) }),
  'a.parquet': parquet,
  'a.parquet.gz': gzipSync(parquet),
  'a.XLSX': xlsx,
  'c.zip': zipSync({ 'r.xlsx': xlsx }),
});

test.each(containers)('%s holds the same ratings', async (name, bytes) => {
  expect(await rowsIn({ [name]: bytes })).toEqual(['1 é 4.5', '2 é 3']);
});

test.each(containers)('%s is refused when cut off', async (name, bytes) => {
  await expect(read({ [name]: bytes.slice(0, -30) })).rejects.toThrow(/cut off/);
});

test('a changed byte in an archive is noticed', async () => {
  const bytes = zipSync({ 'r.csv': csv }, { level: 0 });
  bytes[Buffer.from(bytes).indexOf('4.5')]--;
  await expect(read({ 'a.zip': bytes })).rejects.toThrow(/r.csv is damaged/);
});

test('input past a limit is refused', async () => {
  const huge = Buffer.alloc(17e6, `${' '.repeat(9999)}\n`);
  await expect(read({ 'a.zip': zipSync({ 'r.csv': huge }) })).rejects.toThrow(/200 times its size/);
  await expect(read({ 'a.csv.gz': gzipSync(Buffer.concat([csv, huge])) })).rejects.toThrow(
    /200 times its size/,
  );
  await expect(read('x'.repeat(5e6))).rejects.toThrow(/a line of more than/);
  await expect(readDataset([{ path: 'a.csv', blob: { size: 5e9 } }])).rejects.toThrow(/limit of 4 GB/);
});

test.each([
  ['windows-1252', Buffer.from('1,é,4.5', 'latin1')],
  ['utf-16le', Buffer.from('\ufeff1\té\t4.5', 'utf16le')],
])('%s is offered, never guessed', async (encoding, bytes) => {
  await expect(read({ 'a.csv': bytes })).rejects.toThrow(new RegExp(`not UTF-8[^]*--encoding ${encoding}`));
  expect(await rowsIn({ 'a.csv': bytes }, { encoding })).toEqual(['1 é 4.5']);
});

test('characters, line ends and quoted cells survive the seams between chunks', async () => {
  const lines = Array.from({ length: 30_000 }, (_, user) => `${user},"刀e\u0301\r\n刀",3\r\n`);
  for (const padding of [0, 7]) {
    const { dataset, report } = await read(
      `user,item,rating${' '.repeat(padding)}\r\n${lines.join('')}0,a,?`,
    );
    expect([dataset.itemIds, report.rows, report.skippedRows[0].line]).toEqual([['刀é\n刀'], 30_000, 60_002]);
  }
});
