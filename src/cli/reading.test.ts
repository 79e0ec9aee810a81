import { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { openInputs, usedFiles } from '../api/files';
import { Ambiguity } from '../io/read/doubts/question';
import { previewFiles, readDataset } from '../io/read/readDataset';
import { warningsOf } from '../io/read/doubts/warnings';
import { read } from '../testing/files';
import { withReadOptions } from './readOptions';

// Each file has the shape of a real one, and invented values.
const folder = `${import.meta.dirname}/../testing/cases/data/`;

const inputs = (names, flags = '') =>
  openInputs(
    names.split(' ').map((name) => folder + name),
    withReadOptions(new Command()).parse(flags.split(' ').filter(Boolean), { from: 'user' }).opts(),
  );

async function open(names, flags) {
  const { files, options } = await inputs(names, flags);
  return readDataset(files, options);
}

async function questionOf(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Ambiguity);
  return error.question;
}

const size = ({ feedback, rows, users, items }) => `${rows} ${feedback} / ${users} / ${items}`;

describe('a file whose headings or values bear out one reading', () => {
  test.each(
    Object.entries({
      '72 likes / 12 / 19': ['time-second.dat'],
      '308 likes / 20 / 216': ['item-lists.txt'],
      '200 ratings / 25 / 30': ['with-negatives'],
      '4 ratings / 2 / 3': ['spark_quotes.csv'],
      '72 ratings / 12 / 19': [
        'pandas-index.csv',
        'ratings.mtx',
        'review-title.csv',
        'event-time.csv',
        'mixed-float-ids.csv',
        'ratings.jsonl',
      ],
      '120 ratings / 12 / 20': ['decimal_ids.parquet', 'fixed_ids.parquet', 'merged_users.xlsx'],
    }).flatMap(([expected, names]) => names.map((name) => [name, expected])),
  )('%s is %s', async (name, expected) => expect(size((await open(name)).report)).toBe(expected));

  test.each([
    'hive_pandas',
    'hive_by_rating',
    'shards',
    'root-entry.zip',
    'ratings.parquet.gzip',
    'appended.csv.gz',
  ])('%s is base.csv', async (name) =>
    expect((await open(name)).dataset.fingerprint).toBe((await open('base.csv')).dataset.fingerprint),
  );

  test.each([
    ['matrix-minus-one.txt', { rows: 80, min: 0, max: 4 }, /-1 is read as "not rated"/],
    ['with-negatives', { min: 1, max: 5 }, /by position as user, item, rating, time/],
    ['like-dislike.csv', { feedback: 'ratings', min: 0, max: 1 }, /"dislike" as 0, "like" as 1/],
    ['true-false.csv', { feedback: 'ratings', min: 0, max: 1 }, /"false" as 0, "true" as 1/],
    ['votes.csv', { rows: 41, merged: 19, skipped: 0 }, /not used: question_id/],
    ['review-title.csv', {}, /not used: title/],
    ['overlap', { merged: 0 }, /96 of 168 training rows are in the test file too/],
  ])('%s says what was assumed', async (name, facts, said) => {
    const { report } = await open(name);
    expect(report).toMatchObject(facts);
    expect(warningsOf(report).join('\n')).toMatch(said);
  });

  test.each([
    ['two-id-columns', 72, (id) => `Book number ${id}`],
    ['no-header-titles', 120, (id) => `Tome ${id - 100}`],
    ['base.csv movies.parquet', 120, (id) => expect.stringMatching(`^Film ${id - 101} `)],
    ['two-sheets.xlsx', 2738, (id) => expect.stringMatching(`\\D${id}\\b`)],
  ])('%s has its titles, and they add no rows', async (names, rows, titleOf) => {
    const { dataset, report } = await open(names);
    expect([report.rows, dataset.titles]).toEqual([rows, dataset.itemIds.map(titleOf)]);
    expect(dataset.titles.filter((title) => title.startsWith('Item'))).toEqual([]);
  });

  test('a pandas index gives the users, a time under any heading is the time, and every column is shown', async () => {
    expect((await open('rangeindex_matrix.parquet')).dataset.userIds.join()).toMatch(/^501,.*,512$/);
    expect((await open('matrix_unnamed.parquet')).dataset.userIds[0]).toBe('u1');
    expect((await open('event-time.csv')).dataset.time).toHaveLength(72);
    expect([
      ...(
        await read(
          'user,item,rating,seen on,released\nu,a,3,1970-01-02,1950-01-01\nu,b,4,1970-01-03,1960-01-01',
        )
      ).dataset.time,
    ]).toEqual([86_400, 172_800]);
    const [{ columns }] = await previewFiles((await inputs('wide.csv')).files, {});
    expect(columns.slice(12)).toEqual(['-', 'title', 'rating']);
  });

  test('one person’s ratings are not taken for titles', async () => {
    expect((await open('base.csv one-person.csv')).report.files[1]).toMatchObject({
      use: 'unused',
      unread: true,
    });
  });

  test.each([
    ['sci-ids.csv', /lost its last digits/],
    ['one-person.csv', /has no column of users/],
  ])('%s is refused with its cause', (name, cause) => expect(open(name)).rejects.toThrow(cause));
});

describe('a file with several plausible readings', () => {
  test.each([
    ['item-first.csv', /4 users, 60 items/, ['60 ratings / 60 / 4', '60 ratings / 4 / 60']],
    ['zero-is-unrated.csv', /0 for 32 of its 72/, ['40 ratings / 12 / 17', '72 ratings / 12 / 19']],
    ['hours.csv', /up to 1,754/, ['72 counts / 12 / 20', '72 ratings / 12 / 20']],
    ['orders.txt', /may list items/, [/pairs \/ \d+ \/ 10$/, /likes/, /ratings/]],
    ['a-market.txt', /sandbox/, [/ratings/]],
    ['bought-and-played.csv', /name the columns/, [/likes \/ 7 \/ 17/, /likes \/ 17 \/ 7/]],
  ])('%s asks, and each choice opens it, by its options and by its flags', async (name, cause, results) => {
    const question = await questionOf(open(name));
    expect(question.cause).toMatch(cause);
    expect(question.choices).toHaveLength(results.length);
    for (const [at, { options, flags }] of question.choices.entries()) {
      expect((await inputs(name, flags)).options).toEqual(options);
      expect(size((await open(name, flags)).report)).toMatch(results[at]);
    }
  });

  test('is served all the same, so that the page can ask', async () => {
    const { files } = await inputs('bought-and-played.csv');
    expect(await usedFiles(files, {})).toEqual(files);
    await expect(usedFiles((await inputs('one-person.csv')).files, {})).rejects.toThrow(/no column of users/);
  });

  test('named columns give events of two kinds', async () => {
    const { dataset } = await open('bought-and-played.csv', '--columns user,item,kind');
    expect(dataset.events.kinds).toEqual(['play', 'purchase']);
  });

  test('comparisons by several criteria ask for their columns and then for one criterion', async () => {
    const first = await questionOf(open('criteria.zip'));
    expect(first.file.path).toMatch(/comparisons.csv$/);
    const columns = first.choices[0].flags;
    const { choices } = await questionOf(open('criteria.zip', columns));
    expect(choices[0].flags).toBe('--where criteria=importance');
    const { dataset, report } = await open('criteria.zip', `${columns} ${choices[0].flags}`);
    expect([size(report), report.merged, dataset.ratings.item.length]).toEqual(['28 pairs / 3 / 20', 2, 0]);
  });

  const rows = (line) => Array.from({ length: 30 }, (_, k) => line(k)).join('\n');
  test.each([
    [
      'a row number for a user',
      rows((k) => `${k},${k % 5},${k % 7},${1 + (k % 4)}`),
      '--columns -,user,item,rating',
    ],
    [
      'an unknown flag',
      `user,item,kept\n${rows((k) => `${k % 5},${k},${k % 2 > 0}`)}`,
      '--columns user,item,rating',
    ],
    [
      'two times',
      `user,item,sent,paid\n${rows((k) => `${k % 5},${k},2024-01-1${k % 9},2024-02-1${k % 7}`)}`,
      '--columns user,item,time',
    ],
    [
      'a title and an unknown id',
      `user,shop_id,name,rating\n${rows((k) => `${k % 5},${k % 2},Thing ${k % 9},3`)}`,
      '--columns user,-,item,rating',
    ],
    [
      'features that are no matrix',
      rows((k) => `${k % 5},${k + 100},${1 + (k % 5)}${`,${1 + (k % 3)}`.repeat(8)}`),
      '--columns user,item,rating',
    ],
    [
      'a log with no header',
      rows((k) => `${k % 5},${k},7,${k % 3 ? 'view' : 'buy'},${15e8 + k}`),
      '--columns user,item,-,kind,time',
    ],
    ['dates in either order', 'u,a,1,01/02/2024\nu,b,2,02/01/2024', '--dates day-first'],
    ['wins and zeros', 'user,item1,item2,score\nu,a,b,1\nu,a,c,0', '--columns user,item1,item2,outcome'],
    ['two tables in a folder', { 'x/a.csv': 'u,a,3', 'x/b.csv': 'u,b,2' }, '--skip x/b.csv'],
  ])('%s is asked about, and no choice leads back to the question', async (_, contents, flags) => {
    const { cause, choices } = await questionOf(read(contents));
    expect(choices[0].flags).toBe(flags);
    for (const { options } of choices) {
      const outcome = await read(contents, options).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.question.cause).not.toBe(cause);
    }
  });
});
