import { expect, test } from 'vitest';
import { open } from './open';

const rows = ['a', 'b', 'c'].flatMap((user) => ['x', '=y'].map((item) => ({ user, item })));

test('rows keep their ids as they are', async () =>
  expect((await open(rows)).dataset.itemIds.toSorted()).toEqual(['=y', 'x']));

test('an aborted reading rejects with the signal’s reason', () =>
  expect(open(rows, { signal: AbortSignal.abort('Enough') })).rejects.toBe('Enough'));
