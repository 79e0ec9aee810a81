import { expect, test } from 'vitest';
import { handOver } from './handOver';

test('the copy equals the input, shares no large array with it, and shares within itself as the input does', async () => {
  const large = Float32Array.from({ length: 3e5 }, (_, k) => k);
  const input = {
    lists: [{ item: large }, { item: large.subarray(5, 9) }],
    small: Int32Array.of(1),
    seed: 'a',
    none: undefined,
  };
  const copy = await handOver(input);
  expect(JSON.stringify(copy)).toBe(JSON.stringify(input));
  expect(copy.lists[0].item).toBeInstanceOf(Float32Array);
  expect(copy.lists[0].item.buffer === large.buffer).toBe(false);
  expect(copy.lists[1].item.buffer === copy.lists[0].item.buffer).toBe(true);
});
