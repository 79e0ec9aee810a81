import { Refusal } from '../../core/refusal';
import type { BuildOptions } from './buildDataset';
import { strayCode } from './formats/missingCode';
import type { ReadOptions } from './options';
import type { Entry } from './plan';
import type { RowStore } from './rowStore';

/** What the values measure. Where no heading or option says, only ones are likes and large whole numbers are counts. */
export function feedbackOf(
  entries: Entry[],
  { columns: { value, other }, length }: RowStore,
  options: ReadOptions,
  notes: Set<string>,
): BuildOptions['feedback'] {
  const readings = entries.flatMap(({ use, reading }) => (use === 'data' && reading ? reading : []));
  const reading = readings.find(({ holds }) => holds !== 'pairs');
  if (!reading || reading.holds === 'pairs') return undefined;
  if (reading.holds !== 'ratings' || options.feedback || options.scale) return reading.holds;

  const all = value.subarray(0, length);
  const values = readings.length > 1 ? all.filter((_, row) => other[row] < 0) : all;
  if (values.every((one) => one === 1)) return 'likes';
  const code = options.missing === undefined ? strayCode(values) : undefined;
  if (code !== undefined) {
    throw new Refusal(
      `The rating ${code} lies far from the others. ` +
        'If it means "not rated", give it as the missing value; if not, give the scale.',
    );
  }
  const whole = (one: number) => one > 0 && Number.isInteger(one);
  if (!reading.guessed || !values.some((one) => one > 100) || !values.every(whole)) return 'ratings';
  notes.add('The values are whole numbers that go past 100, so they are read as counts.');
  return 'counts';
}
