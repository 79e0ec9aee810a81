import { expect, test } from 'vitest';
import { filesOf } from '../../testing/files';
import { readItemList } from './itemList';

const idsOf = (text) => readItemList(filesOf({ 'items.csv': text })[0]);

test.each([
  ['101\n\n007\n', ['101', '007']],
  ['POST, M,DOT\n', ['POST', 'M', 'DOT']],
  ['BANK CHARGES\nRed mug\n', ['BANK CHARGES', 'Red mug']],
  ['\ufeffname;Stock Code\r\nMug;22.0\r\nJug;23.0', ['22', '23']],
  ['ID,stock\n1,2\n3,4\n', ['1', '3']],
])('%j names %j', async (text, ids) => expect(await idsOf(text)).toEqual(ids));

test.each(['', 'item_id\n'])('%j is refused', (text) =>
  expect(idsOf(text)).rejects.toThrow(/items.csv (is empty|names no item)/),
);
