import { Refusal } from '../core/refusal';
import { autoLists, deliveryStage } from '../engine/policies/auto';
import { plainPolicy } from '../engine/policies/plain';
import { policyLabel } from '../engine/policies/policy';
import { measuresOf, printedOf, protocolOf } from '../engine/protocolOf';
import type { Engine } from '../engine/runtime/engine';
import { all } from '../engine/runtime/task';
import { resolvedSettings, type Study } from '../engine/study';
import { repeated } from '../engine/tasks/experiments';
import { defaultB } from '../engine/tasks/portfolios';
import { remarks } from '../engine/tasks/remarks';
import { cohort } from '../engine/tasks/scores';
import type { ScoreTable } from '../engine/tasks/tables';
import { reportFormats, type ReportFormat } from '../figures/report/reportFile';
import { toCsv, toText } from '../io/write/table';
import { describeTimeline, futureOf, timelineJson } from '../reports/advice';
import { beyondAccuracySection, type BeyondReport } from '../reports/beyondAccuracy';
import { onePage } from '../reports/onePage';
import { overTimeSection } from '../reports/overTime';
import { describeRemarks, protocolCaveats } from '../reports/remarks';
import { byMeasure, describeCohort, meansReport, repeatsTable, rowsAsJson } from '../reports/scoreTables';
import type { Section, SectionReport } from '../reports/section';
import { sectionsOf } from '../reports/sections';
import { aboutUsers, perUserTable, recommendationsTable } from '../reports/userTables';
import { withEngine } from './nodeEngine';
import { openStudy, type StudyFlags } from './openStudy';
import { fail, type Output } from './output';
import { checkOutputs, writeOutputs, type OutputFile } from './outputFiles';

export interface EvaluateFlags extends StudyFlags {
  perUser?: string;
  recommendations?: string;
  asScored?: boolean;
  repeats?: number;
  report?: string;
  overTime?: boolean;
}

function reportFormat(path: string): ReportFormat {
  const format = /\.(pdf|html)$/i.exec(path)?.[1].toLowerCase();
  if (format) return format as ReportFormat;
  throw new Refusal(
    `--report writes PDF or HTML, so the name must end in .pdf or .html, which “${path}” does not.`,
  );
}

const sectionText = ({ heading, paragraphs, tables }: SectionReport) =>
  [heading, ...paragraphs, ...tables.map((table) => toText(table))].join('\n\n');

/** The report of the study's protocol. `--given` alone asks for Kalloori and Li's. */
export async function evaluate(paths: string[], flags: EvaluateFlags): Promise<Output> {
  const asksForPolicies = Boolean(
    [...(flags.model ?? []), ...(flags.fitModel ?? [])].some((model) => model.toLowerCase() !== 'cpr') ||
    (flags.perUser ??
      flags.recommendations ??
      flags.report ??
      flags.overTime ??
      flags.repeats ??
      flags.adaptive),
  );
  const preset = flags.preset ?? (flags.given === undefined || asksForPolicies ? undefined : 'kalloori');
  if (flags.report !== undefined) reportFormat(flags.report);
  await checkOutputs([flags.perUser, flags.recommendations, flags.report], paths, flags);
  const { study, settings, models } = await openStudy(paths, { ...flags, preset });
  if (settings.preset === 'kalloori' && asksForPolicies) {
    throw new Refusal(
      'The kalloori preset compares the paper’s own methods over five splits, so it takes no other --model, and no --per-user, --recommendations, --report, --over-time, --repeats or --adaptive.',
    );
  }
  const advises = protocolOf(study).sections.includes('advice');
  if (flags.report && !advises)
    throw new Refusal(
      'A paper’s protocol is no ground for choosing what to serve. Leave out --preset for --report.',
    );
  return withEngine(flags.workers, async (engine) => {
    const sections: Section<unknown>[] = [...sectionsOf(study), ...(flags.overTime ? [overTimeSection] : [])];
    const request = { b: settings.b, more: models.map(plainPolicy) };
    const numbers = await engine.get(all(sections.map((section) => section.numbers(study, request))));
    const reports = sections.map((section, k) => section.write(study, numbers[k]));
    const tables = reports.flatMap(({ scores }) => scores ?? []);
    const beyond = tables.length ? await beyondAccuracyOf(engine, study, tables) : undefined;
    const scored = beyond && (await aboutScores(engine, study, tables, beyond, flags));
    if (beyond) reports.push(beyond);
    const b = settings.b ?? (scored ? await engine.get(defaultB(study)) : null);
    // A split that was asked for is answered alone, as the timeline takes as long again.
    const future = advises && !flags.split && !flags.settings ? await futureOf(study, engine) : undefined;
    if (future) reports[0].paragraphs.unshift(describeTimeline(study, future));
    return {
      json: Object.assign({}, scored?.json, ...reports.map(({ json }) => json), {
        timeline: future && timelineJson(study, future),
        settings: resolvedSettings(study, b, settings.rule),
      }) as object,
      text: [...reports.map(sectionText), ...(scored ? [scored.text] : [])].join('\n\n'),
      warnings: [...(scored?.warnings ?? []), ...protocolCaveats(study)],
    };
  });
}

async function beyondAccuracyOf(engine: Engine, study: Study, tables: ScoreTable[]): Promise<BeyondReport> {
  const more = tables.flatMap(({ rows }) => rows.map(({ policy }) => policy));
  const numbers = await engine.get(beyondAccuracySection.numbers(study, { b: null, more }));
  return beyondAccuracySection.write(study, numbers);
}

const onceEach = <T extends { name: string }>(rows: T[]) =>
  rows.filter((row, k) => rows.findIndex(({ name }) => name === row.name) === k);

/** Who was scored, the rows of all tables, and the files and repeats that were asked for. */
async function aboutScores(
  engine: Engine,
  study: Study,
  tables: ScoreTable[],
  beyond: BeyondReport,
  flags: EvaluateFlags,
): Promise<Output> {
  const scored = await engine.get(cohort(study, 'test'));
  if (!scored.users.length)
    throw new Refusal('No user has a liked item in the test data, so nothing can be scored.');
  const measures = measuresOf(study);
  const policies = tables.flatMap(({ rows }) => rows.map(({ policy }) => policy));
  const repeats = flags.repeats ? await engine.get(repeated(study, flags.repeats, policies)) : undefined;
  const files: OutputFile[] = [];
  if (flags.perUser)
    files.push({
      path: flags.perUser,
      contents: toCsv(perUserTable(study, scored, tables, await engine.get(aboutUsers(study)))),
    });
  if (flags.recommendations) {
    const lists = await engine.get(autoLists(study, flags.asScored ? 'test' : deliveryStage(study)));
    const contents = toCsv(recommendationsTable(study, lists));
    files.push({ path: flags.recommendations, contents });
  }
  if (flags.report) {
    const write = reportFormats[reportFormat(flags.report)];
    const page = await onePage(study, engine);
    // A report that the PDF's font cannot set is no reason to lose the rest of the work.
    try {
      files.push({ path: flags.report, contents: await write(page) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fail(`${flags.report} is not written. ${error.message}`);
    }
  }
  await writeOutputs(files);
  const repeatsText = repeats && [
    `Mean ± standard deviation over ${flags.repeats} seeds, from ${study.settings.seed}:`,
    toText(repeatsTable(study, measures, repeats, false)),
  ];
  const lists = policies.flatMap((policy) => (policy.kind === 'plain' ? policy.model : []));
  return {
    json: {
      ...scored,
      users: scored.users.length,
      rows: onceEach(
        tables.flatMap((table) =>
          rowsAsJson(study, meansReport(study, table, printedOf(study)), beyond.rows),
        ),
      ),
      repeats: repeats?.map(({ policy, means, spreads }) => ({
        name: policyLabel(study, policy),
        measures: byMeasure(measures, means),
        deviations: byMeasure(measures, spreads),
      })),
    },
    text: [...(repeatsText ?? []), `${study.dataset.name}: ${describeCohort(scored)}`].join('\n\n'),
    warnings: describeRemarks(study, await engine.get(remarks(study)), [...new Set(lists)]),
  };
}
