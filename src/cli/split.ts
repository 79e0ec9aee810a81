import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { slicesOf } from '../api/split';
import { openStudy, type StudyFlags } from './openStudy';
import { Refusal } from '../core/refusal';
import { sliceNames } from '../io/write/slices';
import { running } from './output';
import { checkOutputs, writeOutputs } from './outputFiles';

/** Writes the four slices into a folder, to train a model on elsewhere, and gives their paths. */
export async function split(paths: string[], flags: StudyFlags & { out: string }): Promise<string[]> {
  const targets = sliceNames.map((name) => join(flags.out, `${name}.csv`));
  // The data itself may well be called train.csv.
  const taken = targets.find((target) => existsSync(target));
  if (taken) throw new Refusal(`${taken} exists already. Choose another folder with --out.`);
  await checkOutputs(targets, paths, flags, { makesFolder: true });
  const slices = await slicesOf(...(await openStudy(paths, flags)), running(flags));
  await writeOutputs(targets.map((path, at) => ({ path, contents: slices[at] })));
  return targets;
}
