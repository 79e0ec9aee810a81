import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../core/refusal';
import { parts } from '../engine/tasks/slices';
import { sliceCsv, sliceNames } from '../io/write/slices';
import { withEngine } from './nodeEngine';
import { openStudy, type StudyFlags } from './openStudy';
import { checkOutputs, writeOutputs } from './outputFiles';

/** Writes the four slices into a folder, to train a model on elsewhere, and gives their paths. */
export async function split(paths: string[], flags: StudyFlags & { out: string }): Promise<string[]> {
  const targets = sliceNames.map((name) => join(flags.out, `${name}.csv`));
  // The data itself may well be called train.csv.
  const taken = targets.find((target) => existsSync(target));
  if (taken) throw new Refusal(`${taken} exists already. Choose another folder with --out.`);
  await checkOutputs(targets, paths, flags, { makesFolder: true });
  const { study } = await openStudy(paths, flags);
  const assigned = await withEngine(1, (engine) => engine.get(parts(study)));
  await writeOutputs(
    sliceNames.map((name, at) => ({ path: targets[at], contents: sliceCsv(study.dataset, assigned, name) })),
  );
  return targets;
}
