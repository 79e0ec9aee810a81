import { explanation } from '../api/explain';
import type { Result } from '../api/result';
import { openStudy, type StudyFlags } from './openStudy';
import { Refusal } from '../core/refusal';
import { running } from './output';
import { checkOutputs, writeOutputs } from './outputFiles';

/** What one user is served, and why. */
export async function userCase(
  paths: string[],
  flags: StudyFlags & { user: string; figure?: string },
): Promise<Result> {
  if (flags.figure !== undefined && !/\.svg$/i.test(flags.figure))
    throw new Refusal(`--figure writes SVG, so the name must end in .svg, which “${flags.figure}” does not.`);
  await checkOutputs([flags.figure], paths, flags);
  const [data, settings] = await openStudy(paths, flags);
  const result = await explanation(data, flags.user, settings, running(flags));
  if (flags.figure) await writeOutputs([{ path: flags.figure, contents: await result.figure() }]);
  return result;
}
