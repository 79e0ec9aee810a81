import { evaluation, type EvaluateOptions } from '../api/evaluate';
import type { Result } from '../api/result';
import { openStudy, type StudyFlags } from './openStudy';
import { Refusal } from '../core/refusal';
import { fail, running } from './output';
import { checkOutputs, writeOutputs } from './outputFiles';

export interface EvaluateFlags
  extends StudyFlags, Pick<EvaluateOptions, 'answerOnly' | 'show' | 'repeats' | 'risk'> {
  perUser?: string;
  recommendations?: string;
  popularList?: string;
  asScored?: boolean;
  report?: string;
  overTime?: boolean;
}

function reportFormat(path: string): EvaluateOptions['report'] {
  const format = /\.(pdf|html)$/i.exec(path)?.[1].toLowerCase();
  if (format) return format as EvaluateOptions['report'];
  throw new Refusal(
    `--report writes PDF or HTML, so the name must end in .pdf or .html, which “${path}” does not.`,
  );
}

export async function evaluateFiles(paths: string[], flags: EvaluateFlags): Promise<Result> {
  const report = flags.report === undefined ? undefined : reportFormat(flags.report);
  await checkOutputs([flags.perUser, flags.recommendations, flags.popularList, flags.report], paths, flags);
  const { files, ...result } = await evaluation(...(await openStudy(paths, flags)), {
    ...running(flags),
    answerOnly: flags.answerOnly,
    show: [...(flags.show ?? []), ...(flags.overTime ? ['over-time'] : [])],
    // A split that was asked for is answered alone.
    future: !flags.split && !flags.settings,
    repeats: flags.repeats,
    risk: flags.risk,
    perUser: flags.perUser !== undefined,
    recommendations:
      flags.recommendations === undefined ? undefined : flags.asScored ? 'as scored' : 'refitted',
    popularList: flags.popularList !== undefined,
    report,
  });
  if (files.report instanceof Refusal) fail(`${flags.report} is not written. ${files.report.message}`);
  await writeOutputs(
    (['perUser', 'recommendations', 'popularList', 'report'] as const).flatMap((name) => {
      const contents = files[name];
      return contents === undefined || contents instanceof Refusal ? [] : { path: flags[name]!, contents };
    }),
  );
  return result;
}
