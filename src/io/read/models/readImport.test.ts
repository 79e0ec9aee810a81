import { expect, test } from 'vitest';
import { listOf } from '../../../core/models/model';
import { filesOf } from '../../../testing/files';
import { dropKind } from './dropKind';
import { readImport } from './readImport';

const dataset = { userIds: ['1', '2', '3'], itemIds: ['007', '8', '9'] };
const load = (files, options) => readImport(filesOf(files), dataset, options);
const items = 'item,f1,f2\n007,1,2\n9,3,4';

test.each([
  { 'users.csv': '2,0.5,-1\n77,0,0', 'items.csv': '7,1,2\n9,3,4' },
  { 'a.csv': 'user,0,1\n77,0,0\n2,0.5,-1', 'b.csv': items },
  {
    'm/userFactors/part-0.csv': 'id,features\n2,"[0.5, -1.0]"',
    'm/userFactors/part-1.csv': 'id,features\n77,[0. 0.]',
    'm/itemFactors/part-0.csv': items,
  },
  {
    'user_factors.txt': '2.0e+00 5.0e-01 -1.0e+00\n7.7e+01 0.0e+00 0.0e+00',
    'item_factors.csv': 'Unnamed: 0,id,a,b\n0,7,1,2\n1,9,3,4',
  },
])('factors land on the dataset’s indices: %j', async (files) => {
  const { output, report } = await load(files);
  expect([output.size, [...output.user], [...output.item]]).toEqual([
    2,
    [0, 0, 0.5, -1, 0, 0],
    [1, 2, 0, 0, 3, 4],
  ]);
  expect([[...output.hasUser], [...output.hasItem]]).toEqual([
    [0, 1, 0],
    [1, 0, 1],
  ]);
  expect(report.users).toEqual({ matched: 1, unknown: 1, examples: ['77'] });
});

test('an item bias is no factor', async () => {
  const { output } = await load({ 'users.csv': '1,2', 'items.csv': 'item,bias,f\n8,0.5,3' });
  expect([output.size, [...output.bias]]).toEqual([1, [0, 0.5, 0]]);
});

test.each([
  'user,item,score\n1,8,0.1\n1,9,0.7\n3,9,1\n3,007,1\n1,55,9\n1,9,0',
  'rank,item,user\n2,8,1\n1,9,1\n0,55,1\n1,007,3\n2,9,3',
  '1,8,0.1\n1,9,0.7\n3,9,1\n3,007,1\n1,55,9',
])('lists are ranked, with ties by item: %j', async (text) => {
  const { output, report } = await load({ 'top.csv': text });
  expect([0, 1, 2].map((user) => [...listOf(output, user)])).toEqual([[2, 1], [], [0, 2]]);
  expect(report.items.unknown).toBe(1);
});

test('μ and σ follow their items', async () => {
  const { output } = await load({ 'top.csv': 'user,item,rank,mu,sigma\n1,8,2,4,0.5\n1,9,1,3,0.25' });
  expect([...output.mu.subarray(0, 2), ...output.sigma.subarray(0, 2)]).toEqual([3, 4, 0.25, 0.5]);
});

test.each([
  [{ 'users.csv': '1,1,2\n2,1,2\n3,1', 'items.csv': items }, /line 3: the factors are of unequal length/],
  [{ 'users.csv': '1,1\n2,1,2\n3,1,2', 'items.csv': items }, /unequal length/],
  [{ 'users.csv': '1,1,2,3', 'items.csv': items }, /users have 3 and items have 2/],
  [{ 'users.csv': '1,1,NaN', 'items.csv': items }, /line 1: factor 2 of user 1 is "NaN"/],
  [{ 'users.csv': '1,1,2\n1,3,4', 'items.csv': items }, /second row/],
  [{ 'users.csv': 'x,1,2', 'items.csv': items }, /None of the model's user ids \(x\)/],
  [{ 'users.csv': '0.3,0.1', 'items.csv': items }, /has no ids/],
  [{ 'items.csv': items }, /hold item factors/],
  [{ 'top.csv': 'user,item,score\n1,x,3' }, /None of the model's item ids/],
  [{ 'top.csv': 'user,item,score\n1,8,nan' }, /line 2: the score is "nan"/],
  [{ 'top.csv': '1,8,1\n1,9,2' }, /Column 3 is the rank.*\n *--model-columns user,item,rank/],
  [{ 'top.csv': 'user,item,score,prediction\n1,8,1,2' }, /several columns of scores/],
  [{ 'top.csv': 'user,item,rating,mine\n1,8,1,2' }, /“mine” is the score/],
  [{ 'top.csv': 'user,item\n1,9\n1,8' }, /--model-order rows/],
  [{ 'users.csv': '0,1,2\n1,1,2\n2,1,2', 'items.csv': items }, /--model-from-zero users/],
  [{ 'top.csv': 'user,item,mu\n1,8,3' }, /need both/],
  [{ 'top.csv': 'user,item,mu,sigma\n1,8,3,-1' }, /cannot be negative/],
])('%j is refused with its cause', (files, cause) => expect(load(files)).rejects.toThrow(cause));

test('named columns beat headings, and must make sense', async () => {
  const files = { 'top.csv': 'user,item,score\n9,1,2\n8,1,1' };
  const { output } = await load(files, { modelColumns: ['item', 'user', 'rank'] });
  expect([...listOf(output, 0)]).toEqual([1, 2]);
  await expect(load(files, { modelColumns: ['user', 'user', 'item'] })).rejects.toThrow(/no role twice/);
  await expect(load(files, { modelColumns: ['user', 'item', '-', 'rank'] })).rejects.toThrow(/has 3 columns/);
});

test('a row 0 that only pads a matrix indexed by id asks nothing', async () => {
  const { report } = await load({ 'users.csv': '0,0,0\n1,1,2\n2,1,2\n3,1,2', 'items.csv': items });
  expect(report.users).toMatchObject({ matched: 3, unknown: 1 });
});

test.each([
  [{ 'users.csv': '1,0.12345,0.54321', 'item_factors.csv': items }, 'model'],
  [{ 'top.csv': 'user,item,rank\n1,8,1' }, 'model'],
  [{ 'top.csv': 'user,item,score\n1,8,0.91234\n1,9,0.71234\n2,8,0.51234\n2,9,0.41234' }, 'either'],
  [{ 'top.csv': 'user,item,score\n1,8,9\n1,9,7\n2,8,5' }, 'either'],
  [{ 'top.csv': '1,8,9\n1,9,7\n2,8,5\n2,9,4' }, 'either'],
  [{ 'r.csv': 'user,item,rating\n1,8,2.123456\n1,9,4.123456\n2,8,1.123456\n2,9,3.123456' }, 'either'],
  [{ 'r.csv': 'user,item,score\n1,a,0.91234\n1,b,0.71234' }, 'dataset'],
  [{ 'r.csv': 'user,item,rating\n1,8,3\n1,9,5\n2,8,5\n2,9,4' }, 'dataset'],
  [{ 'r.csv': 'user,item,score,time\n1,8,9,100\n1,9,7,200' }, 'dataset'],
  [{ 'r.csv': 'user,item,rating\n1,8,4.5', 'users.csv': 'user,age\n1,30' }, 'dataset'],
  [{ 'r.csv': 'user,item1,item2,outcome\n1,8,9,1' }, 'dataset'],
  [{ 'r.zip': 'junk' }, 'dataset'],
])('a drop of %j is: %s', async (files, kind) =>
  expect(await dropKind(filesOf(files), dataset)).toMatchObject({ kind }),
);

test('text that is not UTF-8 is no model, so a drop asks for its encoding first', async () => {
  const lists = (user) => `user,item,score\n${user},8,9\n2,9,7`;
  const old = { 'top.csv': Buffer.from(lists('Zoë'), 'latin1') };
  expect(await dropKind(filesOf(old), dataset)).toEqual({ kind: 'dataset' });
  await expect(load(old)).rejects.toThrow('Save it as UTF-8');
  expect((await load({ 'top.csv': lists('Zo\ufffd') })).report.users.matched).toBe(1);
});
