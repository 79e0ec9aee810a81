import { randomLcg, range } from 'd3';
import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';

import { read, rowsIn, rowsOf } from '../../testing/files';
import { warningsOf } from './doubts/warnings';

// Each file has the shape of a real one, and invented values.
const folder = `${import.meta.dirname}/../../testing/cases/logs/`;
const file = (name) => ({ [name]: readFileSync(folder + name) });
const said = ({ report }) => warningsOf(report).join('\n');

const [start, day] = [1_704_067_200, 86_400];
const iso = (time) => new Date(1000 * time).toISOString();
const header = 'user,item,quantity,status,time';
const csv = (rows, head = header) => [head, ...rows.map((cells) => cells.join())].join('\n');

/** Half a year of purchases. */
function cleanLog(seed = 1, length = 2000, users = 100) {
  const rng = randomLcg(seed);
  const draw = (count) => Math.floor(rng() * count);
  return range(length).map(() => [`u${draw(users)}`, `i${draw(60)}`, 1, 'paid', start + draw(180 * day)]);
}

describe('an export as it comes', () => {
  test.each([
    ['order-status.csv', { events: 212 }, 'cancelled', 300],
    ['shopify.csv', { events: 54, users: 14 }, 'cancelled', 60],
    ['not-set.csv', { events: 172, skipped: 128 }, 'placeholders', 300],
    ['guest-is-0.csv', { events: 200, users: 30 }, 'guests', 300],
  ])('%s loses its dirt, says so, and can keep it', async (name, counts, dirt, all) => {
    const opened = await read(file(name));
    expect(opened.report).toMatchObject(counts);
    expect(said(opened)).toContain(`--keep ${dirt}`);
    expect((await read(file(name), { keep: [dirt] })).report.events).toBe(all);
  });

  test.each([
    ['ga4.csv', { events: 120, users: 20, items: 15, to: '2024-02-25T02:13:20Z' }],
    ['weekday-first.csv', { events: 240, from: '2024-01-02T04:18:34Z' }],
    ['yyyymmddhhmm.csv', { events: 240, from: '2024-01-02T04:18:00Z' }],
    ['epoch-1904.xlsx', { from: '2025-01-01T17:17:28Z' }],
    ['day-month-year.tsv', { events: 100, from: '2023-01-10T00:00:00Z' }],
  ])('%s opens', async (name, facts) => expect((await read(file(name))).report).toMatchObject(facts));

  test.each([
    ['event-value.csv', '"EVENT_VALUE" holds ratings', { feedback: 'ratings', events: 80, min: 1, max: 10 }],
    ['two-ratings.csv', '"my_rating" holds the ratings', { max: 5, min: 1 }],
    ['judge-not-offered.csv', '"worker" holds the users', { users: 12 }],
  ])('%s asks, and first offers: %s', async (name, label, facts) => {
    const [first] = (await read(file(name)).catch((error) => error)).question.choices;
    expect(first.label).toBe(label);
    expect((await read(file(name), first.options)).report).toMatchObject(facts);
  });

  test('files named after kinds of event give their kinds', async () => {
    const files = readdirSync(`${folder}file-per-kind`).map((name) => file(`file-per-kind/${name}`));
    const { report } = await read(Object.assign({}, ...files), { join: true });
    expect(report.kinds).toEqual({ view: 90, add_to_cart: 25, purchase: 12 });
  });

  test('statuses that are not known to cancel an order are named', async () =>
    expect(said(await read('user,item,status\nu,a,bezahlt\nv,a,storniert'))).toContain(
      '"bezahlt", "storniert"',
    ));

  test('a failed purchase is no goal', async () => {
    const text = 'user,item,event\nu,a,view\nu,a,purchase\nv,a,purchase\nv,b,purchase_failed';
    expect((await read(text)).dataset.events.kinds).toEqual(['view', 'purchase']);
    expect((await read(text, { keep: ['cancelled'] })).dataset.events.kinds.at(-1)).toBe('purchase');
  });

  test('a field that begins late is read', async () => {
    const lines = range(1500).map((k) =>
      JSON.stringify({ user: k % 50, item: k, ...(k >= 1200 && { rating: 1 + (k % 5) }) }),
    );
    expect((await read({ 'a.jsonl': lines.join('\n') })).report).toMatchObject({
      feedback: 'ratings',
      rows: 300,
      skipped: 1200,
    });
  });

  test('criteria that only some of the pairs repeat are not blended', async () => {
    const rows = range(100).flatMap((k) =>
      ['clarity', ...(k % 5 ? [] : ['overall'])].map((by) => ['p', k, k + 100, by, (k % 7) - 3]),
    );
    await expect(read(csv(rows, 'user,item1,item2,criteria,margin'))).rejects.toThrow(
      '--where criteria=overall',
    );
  });

  test.each([
    ['a.csv', `${csv(cleanLog(1, 100))}\nu1,i`, /line 102: the last line is cut short/],
    ['a.csv', `${csv(cleanLog(1, 100))}\nu1,i1,1,paid,17040`, /line 102: .*the last line may be cut short/],
    ['a.jsonl', '{"user":1,"item":2}\n{"user":1,"it', /line 2 .* It is cut short/],
  ])('a last line that was cut short is said to be so: %#', async (name, text, words) =>
    expect(await read({ [name]: text }).then(said, ({ message }) => message)).toMatch(words),
  );
});

describe('the time of a row', () => {
  const log = cleanLog(1, 300, 30).map(([user, item, , , time]) => [user, item, time]);
  const timesIn = async (contents) => (await read(contents)).dataset.time;
  const spread = {
    'order_date,time': (time) => iso(time).slice(0, 19).split('T'),
    'year,month,day,hour,minute,second': (time) => iso(time).split(/\D/).slice(0, 6).map(Number),
    'created_at,order_date': (time, user) => [iso(start - day * user.slice(1)), iso(time)],
    'event_date,event_timestamp': (time) => [iso(time).slice(0, 10).replaceAll('-', ''), time * 1e6],
  };

  test.each(Object.keys(spread))('is found among %s', async (head) => {
    const rows = log.map(([user, item, time]) => [user, item, ...spread[head](time, user)]);
    expect(await timesIn(csv(rows, `user,item,${head}`))).toEqual(await timesIn(csv(log, 'user,item,time')));
  });

  test('is asked for where two columns could hold it', async () => {
    const rows = log.map(([user, item, time], k) => [user, item, iso(time), iso(time - k * day)]);
    await expect(read(csv(rows, 'user,item,order_date,created_at'))).rejects.toThrow(
      'several columns of times',
    );
  });

  test.each([(k) => `date=2025011${k}`, (k) => `year=2025/month=1/day=1${k}`])(
    'may be in its folders: %#',
    async (path) => {
      const files = [4, 5].map((k) => [`log/${path(k)}/part-0.csv`, `user,item\nu,i${k}\nv,a${k}`]);
      expect((await read(Object.fromEntries(files))).report).toMatchObject({
        from: '2025-01-14T00:00:00Z',
        to: '2025-01-15T00:00:00Z',
      });
    },
  );

  test('is never made up: where many rows lack it, or they are kept, no times are used', async () => {
    const lacking = (every) =>
      csv(
        log.map((row, k) => (k % every ? row : row.with(2, 'soon'))),
        'user,item,time',
      );
    expect((await read(lacking(10))).report).toMatchObject({ events: 270, skipped: 30 });
    for (const opened of [await read(lacking(2)), await read(lacking(10), { keep: ['untimed'] })]) {
      expect([opened.report.events, opened.dataset.time]).toEqual([300, undefined]);
      expect(said(opened)).toContain('no times are used');
    }
  });

  test('names the file and line where it is stray', async () => {
    const files = {
      'a.csv': csv(log, 'user,item,time'),
      'b.csv': 'user,item,time\nu1,i1,1704067300\nu1,i2,0',
    };
    expect(said(await read(files))).toContain('b.csv, line 3: the time "1970-01-01" lies far');
  });
});

describe('a return', () => {
  const bought = (options, ...lines) =>
    rowsIn(`user,item,quantity,time\nv,b,1,1\nv,c,1,90\n${lines.join('\n')}`, options).then((rows) =>
      rows.includes('u a 1'),
    );

  test.each([
    ['cancels its purchase', {}, ['u,a,2,10', 'u,a,-2,20'], false],
    ['may come in parts, and first in the file', {}, ['u,a,-1,30', 'u,a,2,10', 'u,a,-1,20'], false],
    ['leaves what was not returned', {}, ['u,a,2,10', 'u,a,-1,20'], true],
    ['leaves a later purchase', {}, ['u,a,-1,10', 'u,a,1,20'], true],
    ['is unknown at an earlier cut', { cutAt: 15 }, ['u,a,2,10', 'u,a,-2,20'], true],
    ['can be passed over', { keep: ['returned'] }, ['u,a,2,10', 'u,a,-2,20'], true],
  ])('%s', async (_, options, lines, stays) => expect(await bought(options, ...lines)).toBe(stays));

  test('as a kind of event takes the purchase, and leaves the view', async () => {
    const { report } = await read('user,item,event\nu,a,view\nu,a,purchase\nu,a,refund\nv,a,purchase');
    expect(report.kinds).toEqual({ view: 1, purchase: 1 });
  });
});

test('accounts too heavy for a person are named, and change nothing', async () => {
  const bots = range(1600).map((k) => [`bot${k % 2}`, `i${k % 60}`, 1, 'paid', start + 179 * day + k]);
  const opened = await read(csv([...cleanLog(), ...bots]));
  expect(opened.dataset.fingerprint).toBe((await read(csv(cleanLog()))).dataset.fingerprint);
  expect(said(opened)).toMatch(/1,600.*"bot0", "bot1"/);
});

test('dirt in up to 1 % of the rows leaves the very dataset, and so the advice, as it was, and is counted', async () => {
  const dirt = [
    (row) => [row.with(4, 0)],
    (row) => [row.with(4, '2099-12-31')],
    (row) => [row.with(4, row[4] + 3650 * day)],
    (row) => [row.with(4, row[4] - 3650 * day)],
    (row) => [row.with(4, 'unknown')],
    (row) => [row.with(3, 'Cancelled')],
    (row) => [row.with(0, '(not set)')],
    (row) => [row.with(0, 'guest')],
    (row) => [row.with(1, 'undefined')],
    (row) => [1, -1].map((quantity) => [row[0], 'sent back', quantity, 'paid', row[4]]),
  ];
  const spellings = [(time) => time, (time) => time * 1000, iso, (time) => iso(time).replace('Z', ' GMT')];
  const changes = fc.array(fc.tuple(fc.nat(1999), fc.constantFrom(...dirt), fc.constantFrom(...spellings)), {
    maxLength: 20,
    size: 'max',
  });
  const law = fc.asyncProperty(fc.nat(), changes, async (seed, changed) => {
    const log = cleanLog(seed);
    const dirty = log.map((row) => [row]);
    for (const [at, spoil, spell] of changed)
      dirty[at] = [...spoil(log[at]), log[at].with(4, spell(log[at][4]))];
    const [clean, opened] = [await read(csv(log)), await read(csv(dirty.flat()))];
    expect(opened.dataset).toEqual(clean.dataset);
    expect(opened.report.skipped).toBe(dirty.flat().length - log.length);
  });
  await fc.assert(law, { seed: 1, numRuns: 15 });
}, 30_000);

describe('what follows the cut', () => {
  const cutAt = start + 140 * day;
  const before = ({ userIds, itemIds, ratings, events }) =>
    rowsOf({ userIds, itemIds, ratings, scale: {} }).flatMap((pair, row) =>
      range(events.offsets[row], events.offsets[row + 1]).flatMap((at) =>
        events.time[at] < cutAt ? `${pair} ${events.time[at]} ${events.value[at]}` : [],
      ),
    );

  test('decides neither who passes the minimums, nor what was bought before it', async () => {
    const early = cleanLog(1).filter((row) => row[4] < cutAt);
    const late = (seed) =>
      cleanLog(seed)
        .filter((row) => row[4] >= cutAt)
        .map((row, k) => row.with(2, k % 4 ? 1 : -1));
    const known = async (seed, more) =>
      before(
        (await read(csv([...early, ...late(seed)]), { cutAt, minPerUser: 13, minPerItem: 8, ...more }))
          .dataset,
      );
    expect(await known(2)).toEqual(await known(3));
    expect((await known(2)).length).toBeLessThan(0.95 * early.length);
    expect(await known(2, { countAll: true })).not.toEqual(await known(3, { countAll: true }));
  });

  test('does not come in through the customers’ file', async () => {
    const log = cleanLog();
    const customers = [...new Map(log.map(([user, item]) => [user, [user, item, 7, 'north']])).values()];
    const files = { 'log.csv': csv(log), 'customers.csv': csv(customers, 'user,pick,lifetime_spend,region') };
    const opened = await read(files);
    expect(opened.dataset.attributes.map(({ name }) => name)).toEqual(['region']);
    expect(said(opened)).toContain('"pick", "lifetime_spend"');
    expect((await read(files, { keep: ['hindsight'] })).dataset.attributes).toHaveLength(3);
  });
});

describe('several files', () => {
  const ratings = (separator) =>
    range(40)
      .map((k) => [k % 4, k % 10, 1 + (k % 5)].join(separator))
      .join('\n');
  const two = {
    'old/u.data': ratings('\t'),
    'old/u.user': '1|24|M|writer|0\n2|53|F|other|0',
    'old/u1.test': '1\t1\t2',
    'new/ratings.csv': `user,item,rating\n${ratings(',')}`,
  };

  test('that are separate datasets are asked about, and one’s side files join no other', async () => {
    const { cause, choices } = (await read(two).catch((error) => error)).question;
    expect(cause).toContain('tangency compare');
    const [newer, older] = await Promise.all(choices.slice(0, 2).map(({ options }) => read(two, options)));
    expect([newer.dataset.attributes, newer.dataset.folds]).toEqual([[], {}]);
    expect([older.dataset.attributes.length, Object.keys(older.dataset.folds)]).toEqual([3, ['u1']]);
  });

  test.each(['id,label', 'id,movie', 'movie_id,film', 'item_id,label'])('%s gives titles', async (head) => {
    const files = { 'ratings.csv': 'user,item,rating\nu,1,3\nu,2,4', 'more.csv': `${head}\n1,Up\n2,Down` };
    expect((await read(files)).dataset.titles).toEqual(['Up', 'Down']);
  });
});
