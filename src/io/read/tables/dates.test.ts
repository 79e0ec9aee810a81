import { expect, test } from 'vitest';
import { parseDate, timeReader } from './dates';

const read = (...cells) => cells.map(timeReader(cells));
const utc = (text) => Date.parse(`${text}Z`) / 1000;

test.each([
  '2024-01-31T16:05:09Z',
  '2024-01-31 16:05:09 UTC',
  '2024-01-31 17:05:09 +0100',
  '2024-01-31T11:05:09-05',
  '2024-01-31T21:35:09.000+05:30',
  '2024-01-31T17:05:09+01:00[Europe/Paris]',
  '2024-01-31 17:05:09 CET',
  '2024-01-31 17:05:09 +0100 CET m=+0.01',
  '2024-01-31 16:05:09 +0000 UTC',
  'Wed Jan 31 16:05:09 +0000 2024',
  'Wed Jan 31 11:05:09 EST 2024',
  'Wed Jan 31 16:05:09 2024',
  'Wed Jan 31 2024 17:05:09 GMT+0100 (Central European Standard Time)',
  'Wed, 31 Jan 2024 16:05:09 GMT',
  'Wednesday, January 31, 2024 4:05:09 PM',
  '31/Jan/2024:09:05:09 -0700',
  '31-Jan-24 16:05:09',
  '31.01.2024, 16:05:09',
  '1/31/24 4:05:09 pm',
  '2024/1/31 16:05:09',
  '20240131160509',
  '20240131T160509Z',
  '1706717109',
  '1706717109000000',
])('%s is one and the same moment', (text) => expect(read(text)).toEqual([utc('2024-01-31T16:05:09')]));

test.each([
  ['2024-01', '2024-01-01'],
  ['202401', '2024-01-01'],
  ['20240131', '2024-01-31'],
  ['01.02.2024', '2024-02-01'],
  ['Thu Feb 29 00:00:00 +0000 2024', '2024-02-29'],
  ['45322', '2024-01-31'],
  ['5 March 1965', '1965-03-05'],
])('%s is %s', (text, day) => expect(read(text)).toEqual([utc(`${day}T00:00`)]));

test('each Unix time has its own unit', () =>
  expect(read('1706717109000', '1706717110', '1706717111000000000')).toEqual([
    1706717109, 1706717110, 1706717111,
  ]));

test.each([
  '2024-02-31',
  'SKU0118',
  'Blade Runner 2049',
  '12-345-678',
  '4 July 1776: a musical',
  '17:05',
  '',
])('"%s" is no date', (text) => expect(parseDate(text, 'day-first')).toBeUndefined());
