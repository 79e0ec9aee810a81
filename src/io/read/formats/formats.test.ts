import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read, rowsIn, rowsOf } from '../../../testing/files';

describe('a matrix', () => {
  test.each([
    'user,a,b,c\nu,1,,3\nv,,5,',
    ';a;b;c\nu;1;NA;3\nv;NA;5;NA',
    'c,b,a,user\n3,0,1,u\n0,5,0,v',
    'user,a,b,c\nu,1,99,3\nv,99,5,99',
  ])('%j', async (text) => expect(await rowsIn(text)).toEqual(['u a 1', 'u c 3', 'v b 5']));

  test.each([',', '\t', ', '])('numbered headings divided by %j are items', async (separator) => {
    expect(await rowsIn('user,Film 1,Film 2,Film 3\nu,1,,3\nv,,5,'.replaceAll(',', separator))).toEqual([
      'u Film 1 1',
      'u Film 3 3',
      'v Film 2 5',
    ]);
  });

  test('a first column that counts the ratings is neither ids nor ratings', async () => {
    const rest = ',99'.repeat(8);
    expect(await rowsIn(`2,-9.5,0${rest}\n1,99,4${rest}`)).toEqual(['1 1 -9.5', '1 2 0', '2 2 4']);
  });

  test('a small one without a header needs to be declared', async () => {
    expect(await rowsIn('5,,3\n,4,1', { layout: 'matrix' })).toEqual(['1 1 5', '1 3 3', '2 2 4', '2 3 1']);
  });

  test('takes titles from a file beside it', async () => {
    const { dataset } = await read({ 'grid.csv': 'user,1,2,3\nu,4,5,3', 'titles.csv': 'id,title\n2,Brazil' });
    expect(dataset.titles).toEqual(['Item 1', 'Brazil', 'Item 3']);
  });
});

test('Netflix blocks, with Latin-1 titles that have bare commas', async () => {
  const { dataset } = await read({
    'x/combined_data_1.txt': '1:\n6,3,2005-09-06\n7,5,2005-05-13\n2:\n6,4,2004-01-02\n',
    'x/movie_titles.csv': Buffer.from('1,2003,Café, Tea\r\n2,NULL,Other\r\n', 'latin1'),
  });
  expect(rowsOf(dataset)).toEqual(['6 1 3', '6 2 4', '7 1 5']);
  expect(dataset).toMatchObject({ family: 'netflix', titles: ['Café, Tea (2003)', 'Other'] });
  expect(dataset.time[1]).toBe(Date.UTC(2004, 0, 2) / 1000);
});

describe('comparisons', () => {
  const expected = ['u a b 1', 'u a c 0', 'u b c 0.5'];

  test.each([
    'user,item1,item2,outcome\nu,a,b,1\nu,a,c,0\nu,c,b,0.5',
    'user,item1,item2,score\nu,a,b,2\nu,a,c,-1\nu,c,b,0',
    'user,left,right,margin\nu,a,b,2\nu,c,a,1\nu,c,b,0',
    'judge,item_a,item_b,winner\nu,a,b,a\nu,a,c,c\nu,c,b,tie',
    'user,winner,loser\nu,a,b\nu,c,a\nu,b,c\nu,c,b',
  ])('%j', async (text) => expect(await rowsIn(text)).toEqual(expected));

  test('the first row is told as a sentence, and can be flipped', async () => {
    const text = 'User ID, Item1 ID, Item2 ID, Is Control\n1,9,3,0\n1,3,9,1\n1,4,4,0';
    expect((await read(text)).report).toMatchObject({
      example: 'User 1 prefers item 9 to item 3.',
      rows: 1,
      skipped: 2,
    });
    const { dataset, report } = await read(text, { flip: true });
    expect([report.example, rowsOf(dataset)]).toEqual(['User 1 prefers item 3 to item 9.', ['1 3 9 1']]);
  });

  test.each([
    ['user,item1,item2,score\nu,a,b,1\nu,a,c,0', /does not say who won/],
    ['user,item1,item2,outcome\nu,a,b,1\nu,a,c,2', /does not say who won/],
    ['user,item1,item2,choice\nu,a,b,1', /whether "choice" tells which item won/],
    ['winner,loser\na,b', /whose they are/],
  ])('%j is refused', (text, cause) => expect(read(text)).rejects.toThrow(cause));

  test('ratings beside them share their ids and give the scale', async () => {
    const { dataset } = await read({
      'p.csv': 'user,winner,loser\nu,b,a',
      'r.csv': 'user,item,rating\nu,c,2\nv,a,9',
    });
    expect(dataset).toMatchObject({ scale: { feedback: 'pairs', min: 2, max: 9 }, itemIds: ['a', 'b', 'c'] });
    expect([rowsOf(dataset), [...dataset.ratings.value]]).toEqual([['u a b 0'], [2, 9]]);
  });

  test('swapping the items of any rows, with the outcome flipped, changes nothing', () => {
    const row = fc.tuple(
      fc.nat(2),
      fc.shuffledSubarray(['a', 'b', '9', '10'], { minLength: 2, maxLength: 2 }),
      fc.constantFrom(0, 0.5, 1),
      fc.boolean(),
    );
    return fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
        const [plain, swapped] = [false, true].map((swapping) =>
          rows.map(([user, [a, b], outcome, swap]) =>
            swapping && swap ? [user, b, a, 1 - outcome] : [user, a, b, outcome],
          ),
        );
        const dataset = async (lines) =>
          (await read(['user,item1,item2,outcome', ...lines].join('\n'))).dataset;
        expect(await dataset(swapped)).toEqual(await dataset(plain));
      }),
      { seed: 1 },
    );
  });

  test('PrefLib rankings give every pair to every voter', async () => {
    const { dataset } = await read({ 'a.toi': '# ALTERNATIVE NAME 3: Tea\n2: 3,{1,2}\n1: 2,1\n' });
    const voter = (id) => [`${id} 1 2 0.5`, `${id} 1 3 0`, `${id} 2 3 0`];
    expect(rowsOf(dataset)).toEqual([...voter(1), ...voter(2), '3 1 2 0']);
    expect(dataset.titles[2]).toBe('Tea');
  });

  test('a long ranking is sampled, and a vast electorate refused', async () => {
    const long = Array.from({ length: 100 }, (_, item) => item + 1);
    expect((await read({ 'a.soc': `1: ${long.join()}` })).report.rows).toBe(2000);
    await expect(read({ 'a.soc': '30000000: 1,2' })).rejects.toThrow(/limit is 1,000,000/);
    // More comparisons than could be visited, of which few are kept.
    const vast = Array.from({ length: 15_000 }, (_, item) => item + 1);
    expect((await read({ 'a.soc': `2: ${vast.join()}` })).report).toMatchObject({ rows: 4000, mean: 1 });
  });
});

test.each([
  'u1 a1 b2 c3\nu2 b2\nu3 a1 c3',
  'user,items\nu1,"[a1, b2, c3]"\nu2,b2\nu3,a1|c3',
  {
    'x.jsonl':
      '{"user":"u1","history":["a1","b2","c3"]}\n{"user":"u2","history":["b2"]}\n{"user":"u3","history":["a1","c3"]}',
  },
])('%j is a list of items for each user', async (contents) => {
  expect(await rowsIn(contents)).toEqual(['u1 a1 1', 'u1 b2 1', 'u1 c3 1', 'u2 b2 1', 'u3 a1 1', 'u3 c3 1']);
});

test('a NaN from Python skips its row of JSON Lines', async () => {
  expect(
    await rowsIn({ 'x.jsonl': '{"user":1,"item":2,"rating":NaN}\n{"user":1,"item":3,"rating":4}' }),
  ).toEqual(['1 3 4']);
});

test('JSON Lines keeps the digits of long ids', async () => {
  const line = (last) => `{"user": 7656119801234567${last}, "item": "a", "rating": 0.12345678901234567}`;
  expect((await read({ 'x.json': `${line(1)}\n${line(2)}` })).dataset.userIds).toEqual([
    '76561198012345671',
    '76561198012345672',
  ]);
});
