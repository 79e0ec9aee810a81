import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Role } from '../../core/data/dataset';
import { Refusal } from '../../core/refusal';
import { read, rowsIn, rowsOf } from '../../testing/files';

describe('rows of ratings', () => {
  test.each(['userId,movieId,rating\n7,31,4.5', '7,31,4.5'])('%j is one rating', async (text) => {
    expect(await rowsIn(text)).toEqual(['7 31 4.5']);
  });

  test.each(['', 'n/a', 'NaN', 'Infinity', '#DIV/0!', '0x10'])(
    'a rating of %j is skipped and located',
    async (cell) => {
      for (const header of ['user,item,rating\n', '']) {
        const { dataset, report } = await read(`${header}u,a,${cell}\nu,b,3\nv,b,4`);
        expect(rowsOf(dataset)).toEqual(['u b 3', 'v b 4']);
        expect(report.skippedRows).toMatchObject([{ line: header ? 2 : 1, column: 3 }]);
      }
    },
  );

  test('ids are text, and 0 is a rating', async () => {
    expect(await rowsIn('u1;007X;9\nu1;0071;0\nu2;71;6')).toEqual(['u1 0071 0', 'u1 007X 9', 'u2 71 6']);
  });

  test.each(['u1;a;3,5', 'u1 a 3,5', 'u1\ta\t3,5', 'u1,a,"3,5"'])('%j has a decimal comma', async (text) => {
    expect(await rowsIn(text)).toEqual(['u1 a 3.5']);
  });

  const clean = 'user,item,rating,date\n1,10,4.5,2024-01-31\n1,11,2,2024-02-03\n2,10,3,2023-12-25\n';
  test.each(
    Object.entries({
      'a byte-order mark and Windows line ends': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
      'old Mac line ends': clean.replaceAll('\n', '\r'),
      'title rows': `Ratings, exported\nBy: someone,,,\n\n${clean}`,
      'blank rows and a total': `${clean.replace('\n1,11', '\n,,,\n \n1,11')}Total,31,9.5,\n`,
      'other headings in another order':
        'DATE;Stars;Movie ID;User ID\n31.01.2024;4,5;10;1\n03.02.2024;2;11;1\n25.12.2023;3;10;2',
      'month-first dates': '1,10,4.5,1/31/2024\n1,11,2,2/3/2024\n2,10,3,12/25/23',
      'month names': '1,10,4.5,31 Jan 2024\n1,11,2,"February 3, 2024"\n2,10,3,25-Dec-2023',
      'serial dates': '1,10,4.5,45322\n1,11,2,45325\n2,10,3,45285',
      milliseconds: '1::10::4.5::1706659200000\n1::11::2::1706918400000\n2::10::3::1703462400000',
      'times with zones':
        '1|10|4.5|2024-01-31T01:30:00+01:30\n1|11|2|2024-02-03 12:00 AM\n2|10|3|2023-12-24T19:00-05',
      'a pandas index and float ids':
        ',user,item,rating,date\n0,1.0,10.0,4.5,2024-01-31\n1,1.0,11.0,2.0,2024-02-03\n2,2.0,10.0,3.0,2023-12-25',
      'quotes and padding': clean.replace(/[^,\n]+/g, ' "$&"'),
      'aligned columns': '  1   10  4.5  2024-01-31\n  1   11  2    2024-02-03\n  2   10  3    2023-12-25',
      'a header twice': `${clean}user,item,rating,date\n`,
    }),
  )('%s change nothing', async (_, text) => {
    expect((await read(text)).dataset.fingerprint).toBe((await read(clean)).dataset.fingerprint);
  });

  test.each([
    ['', /is empty/],
    ['Dear reader\nthis is a letter about films\nand nothing else', /does not look like ratings/],
    ['name,city\nAda,London\nKurt,Brno', /does not look like ratings/],
    ['user,item,rating\n', /no usable rows/],
    ['Name,Film,Rating\nAda,Up,4\nKurt,Up,2', /name the columns/],
    ['item,title\n1,Brazil', /holds only titles/],
    ['user,age,job\n1,30,cook', /holds only attributes/],
    ['user,item,rating\nu,a,3\nu,b,3,5', /line 3: there are 4 cells/],
    ['user,item,rating\nu,"a,3\nu,b,3', /line 2: a quote is opened/],
    ['user,item,rating,date\nu,a,3,01/02/2024', /line 2: "01\/02\/2024" may have the day or the month first/],
    ['user;item;plays\nu;a;1,234', /line 2: "1,234" may mean 1.234 or 1234/],
    ['user;item;plays\nu;a;250\nu;b;1.234', /line 3: "1.234" may mean/],
    ['user,item,Bewertung\nu,a,1\nu,b,5', /no column called "rating". If "Bewertung"/],
    ['u,a,1\nu,b,5\nv,a,99', /99, that lies far from the others/],
    ['1,10,11,1\n1,10,12,0\n2,11,12,0.5', /may hold ratings .* or comparisons/],
  ])('%j is refused with its cause', async (text, cause) => {
    await expect(read(text)).rejects.toThrow(cause);
  });

  test.each([
    ['a,3,u\nb,4,u', { columns: ['item', 'rating', 'user'] }, ['u a 3', 'u b 4']],
    ['u,a,1\nu,b,5\nv,a,99', { missing: 99 }, ['u a 1', 'u b 5']],
    ['u,a,0\nu,b,5', { scale: [1, 5] }, ['u b 5']],
    ['user;item;plays\nu;a;1,234', { decimal: '.' }, ['u a 1234']],
    ['who,what\nu,a\nu,b', { header: true }, ['u a 1', 'u b 1']],
    ['u,a,1,01/02/2024\nu,a,2,02/01/2024', { dates: 'day-first' }, ['u a 1']],
    ['u,a,1,01/02/2024\nu,a,2,02/01/2024', { dates: 'month-first' }, ['u a 2']],
  ])('%j is corrected by %j', async (text, options, rows) => {
    expect(await rowsIn(text, options)).toEqual(rows);
  });

  test.each([
    ['user,item\nu,a\nu,b', 'likes'],
    ['u,a,1\nu,b,1', 'likes'],
    ['u,a,881250949\nu,b,881250950', 'likes'],
    ['user,song,plays\nu,a,3\nu,b,1', 'counts'],
    ['u,a,3\nu,b,4000', 'counts'],
    ['u,a,0\nu,b,1', 'ratings'],
    ['user,item,reaction\nu,a,like\nu,b,Dislike\nu,c,neutral', 'ratings'],
    ['user,item,action\nu,a,like\nu,b,dislike\nu,c,view', 'likes'],
  ])('%j holds %s', async (text, feedback) => {
    expect((await read(text)).dataset.scale.feedback).toBe(feedback);
  });

  test('text stays text, and the apostrophe of our own exports comes off', async () => {
    const { dataset } = await read(
      `user,item,rating,title\n'-u,1,3,Tom & <Jerry>\n'-u,2,4,'=1+1\n'-u,3,5,'Til Then`,
    );
    expect(dataset.userIds).toEqual(['-u']);
    expect(dataset.titles).toEqual(['Tom & <Jerry>', '=1+1', "'Til Then"]);
  });
});

describe('repeats', () => {
  test('the later rating holds', async () => {
    const { dataset, report } = await read('u,a,5,20\nu,a,2,10');
    expect([rowsOf(dataset), report.merged]).toEqual([['u a 5'], 1]);
  });

  test('ratings without times give their mean, and counts add up', async () => {
    expect(await rowsIn('u,a,5\nu,a,2')).toEqual(['u a 3.5']);
    expect(await rowsIn('user,item,plays\nu,a,5\nu,a,2')).toEqual(['u a 7']);
  });

  test.each([
    [{ 'a.csv': 'u,a,2\nu,b,3', 'b.csv': 'u,a,5\nv,b,4' }, { test: 'b.csv' }],
    [{ 'x/train.csv': 'u,a,2\nu,b,3', 'x/test.csv': 'u,a,5\nv,b,4' }, {}],
    [{ 'train/part-0.csv': 'u,a,2\nu,b,3', 'test/part-0.csv': 'u,a,5\nv,b,4' }, {}],
  ])('a rating in both training and test files is a test rating', async (files, options) => {
    const { dataset } = await read(files, options);
    expect(rowsOf(dataset)).toEqual(['u a 5', 'u b 3', 'v b 4']);
    expect([...dataset.folds.test]).toEqual([Role.test, Role.train, Role.test]);
  });

  test.each([
    [4, false],
    [1, true],
  ])('with the test file at time %i, that is said: %s', async (time, said) => {
    const head = 'user,item,rating,time\n';
    const files = {
      'train.csv': `${head}u,a,2,2\nu,b,3,3`,
      'test.csv': `${head}u,a,5,${time}\nv,b,4,${time}`,
    };
    const { report } = await read(files);
    expect(report.notes.join().includes('count as test rows only')).toBe(said);
  });
});

describe('several files', () => {
  test('titles and attributes join by id, without zip codes', async () => {
    const { dataset } = await read({
      'x/ratings.csv': 'user,item,rating\n2,7,3\n1,5,4',
      'x/films.csv': 'Title,Movie ID\n"Good, Bad",7\nUnrated,6',
      'x/people.tsv': 'user_id\tage\tzip code\n2\t40\t12345',
      'x/README': 'About these files',
    });
    expect(dataset).toMatchObject({ name: 'x', titles: ['Item 5', 'Good, Bad'] });
    expect(dataset.attributes).toEqual([{ name: 'age', values: ['', '40'] }]);
  });

  test('folds add no ratings, and a row in neither file of a fold is unused', async () => {
    const { dataset } = await read({
      'u.data': '1\t1\t3\n1\t2\t4\n1\t3\t5\n',
      'u1.base': '1\t1\t3\n',
      'u1.test': '1\t3\t5\n9\t9\t1\n9\t8\t1\n',
    });
    expect(rowsOf(dataset)).toHaveLength(3);
    expect([...dataset.folds.u1]).toEqual([Role.train, Role.unused, Role.test]);
  });

  test('parts are joined, but unrelated tables in a folder are not', async () => {
    expect(await rowsIn({ 'x/part-0.csv': 'u,a,1', 'x/part-1.csv': 'u,b,2', 'x/part-2.csv': '' })).toEqual([
      'u a 1',
      'u b 2',
    ]);
    const two = { 'x/a.csv': 'u,a,3', 'x/b.csv': 'u,b,2' };
    await expect(read(two)).rejects.toThrow(/Several files/);
    expect(await rowsIn(two, { skip: ['x/a.csv'] })).toEqual(['u b 2']);
  });

  test('a table of users without a header is not taken for more ratings', async () => {
    const { dataset, report } = await read({ 'ratings.csv': '1,7,3\n1,8,4', 'users.csv': '1,24,2\n2,30,1' });
    expect(rowsOf(dataset)).toEqual(['1 7 3', '1 8 4']);
    expect(report.files[1]).toMatchObject({ use: 'unused', unread: true });
  });

  test('a test file that cannot be read is not passed over', async () => {
    await expect(read({ 'x/train.csv': 'u,a,3', 'x/test.csv': '' })).rejects.toThrow(/test.csv is empty/);
  });

  test('minimums are applied until both hold', async () => {
    const text = 'u,a,1\nu,b,2\nv,a,3\nv,b,4\nw,b,5\nw,c,5';
    const { dataset, report } = await read(text, { minPerUser: 2, minPerItem: 2 });
    expect([dataset.userIds, dataset.itemIds, report.filtered]).toEqual([['u', 'v'], ['a', 'b'], 2]);
    await expect(read(text, { minPerUser: 3 })).rejects.toThrow(/No rows are left/);
  });
});

describe('laws', () => {
  const id = fc.stringMatching(/^[a-cé刀0-9][a-c0-9 ,;"|]{0,4}[a-c0-9]$/u);
  const rating = fc.record({ user: id, item: id, value: fc.integer({ min: 3, max: 10 }).map((n) => n / 2) });
  const settings = { seed: 1, numRuns: 100 };

  test('what is written in any dialect is read back', () =>
    fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(rating, { minLength: 1, selector: ({ user, item }) => `${user}/${item}` }),
        fc.constantFrom(',', ';', '\t', '|', ' '),
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.shuffledSubarray(['user', 'item', 'value'], { minLength: 3 }),
        async (rows, separator, end, order) => {
          const quote = (cell) => (/[ ,;"|]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
          const lines = [order, ...rows.map((row) => order.map((name) => quote(String(row[name]))))];
          const result = await rowsIn(lines.map((cells) => cells.join(separator)).join(end));
          expect(result.sort()).toEqual(
            rows.map(({ user, item, value }) => `${user} ${item} ${value}`).sort(),
          );
        },
      ),
      settings,
    ));

  test('the order of rows changes nothing, repeats included', () => {
    const small = fc.integer({ min: 2, max: 4 });
    const lines = fc.array(
      fc.tuple(small, small, small, small).map((cells) => cells.join()),
      { minLength: 1 },
    );
    const orders = lines.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
    );
    return fc.assert(
      fc.asyncProperty(orders, async ([one, other]) => {
        expect((await read(one.join('\n'))).dataset).toEqual((await read(other.join('\n'))).dataset);
      }),
      settings,
    );
  });

  test('any text gives finite ratings or a refusal', () => {
    const piece = fc.constantFrom(
      'user',
      'item',
      'rating',
      'winner',
      'loser',
      '1',
      '2.5',
      '1e39',
      'a',
      ',',
      ',',
      ';',
      '::',
      ':',
      ' ',
      '"',
      '\n',
      '\n',
    );
    return fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 60, size: 'max' }), async (pieces) => {
        const result = await read(pieces.join('')).catch((error) => error);
        if (result instanceof Error) expect(result).toBeInstanceOf(Refusal);
        else expect(Number.isFinite(result.report.mean)).toBe(true);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test.each(['NaN', 'NULL', '#N/A', '#REF!'])(
  'rows whose user is %s are skipped, and do not become one user',
  async (gap) => {
    const { dataset, report } = await read(`user,item,rating\nNan,a,3\n${gap},a,4\n${gap},b,5\nNone,b,1`);
    expect([dataset.userIds, report.skipped]).toEqual([['Nan', 'None'], 2]);
  },
);
