import { expect, test } from 'vitest';
import { buildDataset } from '../../io/read/building/buildDataset';
import { seeded } from '../random';
import { eventsOf } from './events';
import { cutSlice } from './slice';

test.each(['ratings', 'counts'])('%s give the same slices as a log with one event for each', (feedback) => {
  const rng = seeded(feedback);
  const rows = Array.from({ length: 200 }, (_, at) => ({
    user: String(at % 20),
    item: String(Math.floor(at / 20)),
    value: 1 + rng.int(5),
    time: rng.int(1000),
  }));
  const data = buildDataset(rows, { name: 'rows', feedback });
  const log = { ...data, events: eventsOf(data) };
  const known = (event) => event % 3 > 0;
  const slices = (numbers) => [
    cutSlice(numbers, known, 4, true, { span: 1000 }),
    cutSlice(numbers, (event) => !known(event), 4, false, { known }),
  ];
  expect(data.events).toBeUndefined();
  expect(slices(data)).toEqual(slices(log));
});
