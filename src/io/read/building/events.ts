import type { Events } from '../../../core/data/dataset';
import { byDepth } from '../../../core/data/kinds';
import type { RowColumns } from './rowStore';

/**
 * The events behind `rows`, which are one for each user and item. `sorted` has every event, in the same order.
 * Training events of a pair that is in a test file too are dropped, unless the test file follows them all in time.
 */
export function collectEvents(
  rows: Int32Array,
  sorted: Int32Array,
  { user, item, value, time, price, test, kind }: RowColumns,
  kindNames: string[],
): Events {
  let [lastTraining, firstTest] = [-Infinity, Infinity];
  const counts = new Int32Array(kindNames.length);
  for (const event of sorted) {
    if (test[event]) firstTest = Math.min(firstTest, time[event]);
    else lastTraining = Math.max(lastTraining, time[event]);
    counts[kind[event]]++;
  }
  const kinds = byDepth(kindNames, counts).map((at) => kindNames[at]);
  const place = kindNames.map((name) => kinds.indexOf(name));
  const inOrder = (a: number, b: number) =>
    time[a] - time[b] || place[kind[a]] - place[kind[b]] || value[a] - value[b];

  const offsets = new Int32Array(rows.length + 1);
  const all = new Int32Array(sorted.length);
  let [next, count] = [0, 0];
  rows.forEach((row, at) => {
    const belongs = (event: number) => user[event] === user[row] && item[event] === item[row];
    while (!belongs(sorted[next])) next++;
    for (; next < sorted.length && belongs(sorted[next]); next++)
      if (test[sorted[next]] === test[row] || lastTraining < firstTest) all[count++] = sorted[next];
    if (count - offsets[at] > 1) all.subarray(offsets[at], count).sort(inOrder);
    offsets[at + 1] = count;
  });
  const events = all.subarray(0, count);
  return {
    offsets,
    value: new Float32Array(count).map((_, k) => value[events[k]] + 0),
    time: timesOf(events, time),
    price: events.some((event) => price[event] > 0)
      ? new Float32Array(count).map((_, k) => price[events[k]])
      : undefined,
    kind: kinds.length ? new Uint8Array(count).map((_, k) => place[kind[events[k]]]) : undefined,
    kinds,
  };
}

/** The rows' times, if they differ. Only a test row or a comparison can lack one, and it then takes the earliest. */
export function timesOf(rows: Int32Array, time: Float64Array): Float64Array | undefined {
  let [first, last] = [Infinity, -Infinity];
  for (const row of rows) {
    if (time[row] > -Infinity) first = Math.min(first, time[row]);
    last = Math.max(last, time[row]);
  }
  return first < last
    ? new Float64Array(rows.length).map((_, k) => Math.max(first, time[rows[k]]))
    : undefined;
}
