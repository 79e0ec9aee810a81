import { parts } from '../engine/data/slices';
import { sliceCsv, sliceNames } from '../io/write/slices';
import { withEngine } from './nodeEngine';
import type { Data } from './open';
import { studyOf } from './study';
import type { Running, Settings } from './tangency.d';

/** Each of `sliceNames` as CSV, to train a model on elsewhere. */
export async function slicesOf(
  data: Data,
  settings: Settings,
  running: Running,
): Promise<Iterable<string>[]> {
  const { study } = studyOf(data, settings);
  const assigned = await withEngine(running, (engine) => engine.get(parts(study)));
  return sliceNames.map((name) => sliceCsv(study.dataset, assigned, name));
}
