import type { BuildOptions } from './buildDataset';
import type { Entry } from '../files/entry';
import { strayCode } from '../formats/missingCode';
import type { ReadOptions } from '../options';
import type { RowStore } from './rowStore';

/**
 * What the values measure. Where no heading or option says, only ones are likes and large whole numbers are counts.
 * `values` are those that are ratings for want of any other sign.
 */
export function feedbackOf(
  entries: Entry[],
  { columns: { value, other }, length }: RowStore,
  options: ReadOptions,
  notes: Set<string>,
): Pick<BuildOptions, 'feedback'> & { values?: Float32Array } {
  const readings = entries.flatMap(({ use, reading }) => (use === 'data' && reading ? reading : []));
  const reading = readings.find(({ holds }) => holds !== 'pairs');
  if (!reading || reading.holds === 'pairs') return {};
  if (reading.holds !== 'ratings' || options.feedback || options.scale) return { feedback: reading.holds };

  const all = value.subarray(0, length);
  const values = readings.length > 1 ? all.filter((_, row) => other[row] < 0) : all;
  if (values.every((one) => one === 1)) return { feedback: 'likes' };
  const whole = (one: number) => one > 0 && Number.isInteger(one);
  if (!reading.guessed || !values.some((one) => one > 100) || !values.every(whole) || strayCode(values))
    return { feedback: 'ratings', values };
  notes.add('The values are whole numbers that go past 100, so they are read as counts.');
  return { feedback: 'counts' };
}
