import { parts } from '../engine/data/slices';
import { sliceCsv, sliceNames } from '../io/write/slices';
import { withEngine, type Running } from './nodeEngine';
import type { Data } from './open';
import { studyOf, type GivenSettings } from './study';

/** Each of `sliceNames` as CSV, to train a model on elsewhere. */
export async function slicesOf(
  data: Data,
  settings: GivenSettings,
  running: Running,
): Promise<Iterable<string>[]> {
  const { study } = studyOf(data, settings);
  const assigned = await withEngine(running, (engine) => engine.get(parts(study)));
  return sliceNames.map((name) => sliceCsv(study.dataset, assigned, name));
}
