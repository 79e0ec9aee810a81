import { describe, expect, test } from 'vitest';
import { read, rowsOf } from '../../../testing/files';

const eventsIn = ({ events: { offsets, value, time, kind, kinds } }, row) =>
  Array.from(value.subarray(offsets[row], offsets[row + 1]), (one, k) =>
    [kinds[kind?.[offsets[row] + k]], one, time?.[offsets[row] + k]].filter(Boolean).join(' '),
  );

describe('a log of events', () => {
  const header = 'event_time,customer_id,product_id,event_type,price';
  const lines = [
    '30,u,a,Purchase,9',
    '10,u,a,view,8.50',
    '20,u,a,cart,9',
    '40,u,a,remove_from_cart,9',
    '15,v,a,view,9',
  ];

  test('keeps each event, earliest first, behind one row for each user and item', async () => {
    const { dataset, report } = await read([header, ...lines].join('\n'));
    expect([dataset.scale.feedback, rowsOf(dataset), [...dataset.time]]).toEqual([
      'likes',
      ['u a 1', 'v a 1'],
      [30, 15],
    ]);
    expect(dataset.events.kinds).toEqual(['view', 'cart', 'purchase']);
    expect(eventsIn(dataset, 0)).toEqual(['view 1 10', 'cart 1 20', 'purchase 1 30']);
    expect(dataset.itemAttributes).toEqual([{ name: 'price', values: ['8.5'] }]);
    expect([...dataset.events.price]).toEqual([8.5, 9, 9, 9]);
    expect(report).toMatchObject({ rows: 2, events: 4, skipped: 1 });
    expect((await read([header, ...lines.toReversed()].join('\n'))).dataset).toEqual(dataset);
  });

  test('has a fingerprint that tells its events apart', async () => {
    const [one, other] = await Promise.all(
      [lines, lines.with(1, '11,u,a,view,9')].map((rows) => read([header, ...rows].join('\n'))),
    );
    expect(one.dataset.fingerprint).not.toBe(other.dataset.fingerprint);
  });

  test('invoice lines are purchases, but for returns and lines with no customer', async () => {
    const text =
      'InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID,Country\n' +
      '1,7A,Mug,600,1970-01-01 00:01:00,£2.50,12.0,France\n2,7A,Mug,2,1970-01-01 00:02:00,£3,12.0,France\n' +
      'C3,7A,Mug,-1,1970-01-01 00:03:00,£3,12.0,France\n4,8,Jug,1,1970-01-01 00:04:00,£3,,Spain';
    const { dataset, report } = await read(text);
    expect([rowsOf(dataset), eventsIn(dataset, 0)]).toEqual([
      ['12 7A 1'],
      ['purchase 600 60', 'purchase 1 120'],
    ]);
    expect(dataset).toMatchObject({
      titles: ['Mug'],
      attributes: [{ name: 'Country', values: ['France'] }],
      itemAttributes: [{ name: 'price', values: ['2.5'] }],
    });
    expect(report.skipCauses.map(({ reason }) => reason)).toEqual([
      'a quantity of -1 is no purchase',
      'no user',
    ]);
    expect(rowsOf((await read(text, { feedback: 'counts' })).dataset)).toEqual(['12 7A 602']);
  });

  test('repeated ratings are events, whose times are in the fingerprint', async () => {
    const { dataset } = await read('u,a,5,20\nu,a,2,10\nv,a,3,15');
    expect(eventsIn(dataset, 0)).toEqual(['2 10', '5 20']);
    const others = await Promise.all([read('u,a,5,20\nv,a,3,15'), read('u,a,5,20\nu,a,2,11\nv,a,3,15')]);
    expect(others.map((other) => other.dataset.fingerprint)).not.toContain(dataset.fingerprint);
  });

  test('follows the rows through the minimums', async () => {
    const { dataset } = await read('t,a,1,5\nt,a,2,6\nu,a,5,20\nu,a,2,10\nu,b,3,15', { minPerUser: 2 });
    expect([eventsIn(dataset, 0), eventsIn(dataset, 1)]).toEqual([['2 10', '5 20'], ['3 15']]);
  });

  test('a test file displaces training events, unless it follows them all', async () => {
    const withTest = async (time) =>
      (await read({ 'train.csv': 'u,a,2,10\nu,b,3,20', 'test.csv': `u,a,5,${time}` })).dataset;
    expect((await withTest(15)).events).toBeUndefined();
    expect(eventsIn(await withTest(25), 0)).toEqual(['2 10', '5 25']);
  });
});

test.each([
  ['movies.csv', 'movieId,title,genres\n1,Up,Comedy|Drama\n2,Down,(no genres listed)'],
  ['movies.dat', '1::Up::Comedy|Drama\n2::Down::'],
  ['x.item', 'item_id:token\tclass:token_seq\n1\tComedy Drama\n2\tunknown'],
  ['films.csv', `id,genre\n1,"['Comedy', 'Drama']"\n2,[]`],
  ['u.item', `1|Up||||${'0000010010000000000'.split('').join('|')}\n2|Down||||1${'|0'.repeat(18)}`],
])('%s gives genres, and leaves the fingerprint alone', async (name, text) => {
  const ratings = { 'ratings.csv': 'user,item,rating\nu,1,3\nu,2,4' };
  const { dataset } = await read({ ...ratings, [name]: text });
  expect(dataset.itemAttributes).toEqual([{ name: 'genres', values: ['Comedy|Drama', ''] }]);
  expect(dataset.fingerprint).toBe((await read(ratings)).dataset.fingerprint);
});
