import { explain } from '../api/explain';
import type { Result } from '../api/result';
import { openStudy, type StudyFlags } from '../api/study';
import { Refusal } from '../core/refusal';
import { running, warn } from './output';
import { checkOutputs, writeOutputs } from './outputFiles';

/** What one user is served, and why. */
export async function userCase(
  paths: string[],
  flags: StudyFlags & { workers: number; user: string; figure?: string },
): Promise<Result> {
  if (flags.figure !== undefined && !/\.svg$/i.test(flags.figure))
    throw new Refusal(`--figure writes SVG, so the name must end in .svg, which “${flags.figure}” does not.`);
  await checkOutputs([flags.figure], paths, flags);
  const result = await explain(await openStudy(paths, flags, warn), flags.user, running(flags));
  if (flags.figure) await writeOutputs([{ path: flags.figure, contents: await result.figure() }]);
  return result;
}
