import { alphaProblem } from '../core/measures/riskMeasures';
import { Refusal } from '../core/refusal';
import { beyondRows } from '../engine/items/beyondAccuracy';
import { exported } from '../engine/plan/export';
import { mainMeasureOf, measuresOf } from '../engine/protocols/protocolOf';
import { Engine } from '../engine/runtime/engine';
import { all } from '../engine/runtime/task';
import { policyLabel } from '../engine/scores/policy';
import { remarks } from '../engine/scores/remarks';
import { repeated } from '../engine/scores/repeats';
import { cohort } from '../engine/scores/scores';
import { resolvedSettings } from '../engine/settings/settingsFile';
import { followsPaper, type Study } from '../engine/study';
import { futureSection } from '../reports/advice';
import { basisSection } from '../reports/basis';
import { modelsSection, perUserFile } from '../reports/models';
import { reportText } from '../reports/print/reportText';
import { describeRemarks, protocolCaveats } from '../reports/remarks';
import { riskBlock, riskRows } from '../reports/riskTable';
import { byMeasure, repeatsTable, rowsAsJson, type MeansReport } from '../reports/scoreTables';
import {
  advises,
  text,
  type Block,
  type Contents,
  type ReportRequest,
  type Section,
} from '../reports/section';
import {
  reportFile,
  reportFormats,
  sections,
  sectionsOf,
  writeSections,
  type Written,
} from '../reports/sections';
import { describeDelivery, describeExport, popularListFile, recommendationsFile } from '../reports/serve';
import { gainsSection } from '../reports/whoGains';
import { zhangSection } from '../reports/zhang';
import { withEngine } from './nodeEngine';
import type { Data } from './open';
import type { Result } from './result';
import { studyOf } from './study';
import type { EvaluateOptions as ScriptOptions, Settings } from './tangency.d';

/** The command asks for more than a script can. */
export interface EvaluateOptions extends ScriptOptions {
  /** The ids of further sections to print. */
  show?: string[];
  /** Also asks of the future what is asked of a random split; by default, unless the settings name the split. */
  future?: boolean;
  /** Adds means and spreads over this many seeds. */
  repeats?: number;
  /** The files to make. */
  perUser?: boolean;
  recommendations?: 'as scored' | 'refitted';
  popularList?: boolean;
  report?: (typeof reportFormats)[number];
}

export interface Evaluated extends Result {
  /** A report that the PDF's font cannot set is no reason to lose the rest of the work, so its refusal stands in its place. */
  files: {
    perUser?: Contents;
    recommendations?: Contents;
    popularList?: Contents;
    report?: Contents | Refusal;
  };
}

/** The ids that `show` takes. */
export const furtherSections = sections
  .filter(
    ({ level, id }) =>
      level === 'further' || level === 'experiment' || id === gainsSection.id || id === basisSection.id,
  )
  .map(({ id }) => id);

/** How much of a section is printed. To fit one screen, the answer comes without its figures and its small print. */
const whole = (part: Written) => [part];
const brief = (part: Written) => [
  {
    ...part,
    blocks: part.blocks.filter(
      (block) => block.kind === 'table' || (block.kind === 'text' && block.role !== 'aside'),
    ),
  },
];
const onlyInJson = () => [];

const signpost = {
  heading: '',
  blocks: [
    text(
      'This replays the past, so confirm it live. For every group, add --show gains; for how it was judged, --show basis.',
    ),
  ],
};

/** The sections to work out, and what is printed of each. */
function chooseSections(study: Study, { answerOnly, show = [], future }: EvaluateOptions) {
  const ofPaper = !answerOnly && (followsPaper(study) || study.settings.adaptive);
  const asked = [...show, ...(ofPaper || study.settings.preset === 'zhang' ? [zhangSection.id] : [])];
  const offered = sectionsOf(study);
  const absent = show.find((id) => !offered.some((section) => section.id === id));
  if (absent)
    throw new Refusal(`The section “${absent}” does not apply to ${study.dataset.name} with these settings.`);
  return offered.flatMap((section): { section: Section; printed: (part: Written) => Written[] }[] => {
    const { id, level } = section;
    if (section === futureSection && !future) return [];
    if (
      asked.includes(id) ||
      section === modelsSection ||
      (level === 'detail' && !(answerOnly && advises(study)))
    )
      return [{ section, printed: whole }];
    if (level === 'answer') return [{ section, printed: brief }];
    return level === 'further' && !answerOnly ? [{ section, printed: onlyInJson }] : [];
  });
}

function checkOptions(study: Study, { more = [] }: ReportRequest, options: EvaluateOptions): void {
  const needsPolicies =
    options.perUser ||
    options.recommendations ||
    options.popularList ||
    options.report ||
    options.repeats ||
    options.risk !== undefined ||
    study.settings.adaptive;
  if (study.settings.preset === 'kalloori' && (needsPolicies || more.some((model) => model !== 'cpr'))) {
    throw new Refusal(
      'The kalloori preset compares the paper’s own methods over five splits, so it takes no other --model, and no --per-user, --recommendations, --popular-list, --report, --repeats, --risk or --adaptive.',
    );
  }
  const problem = options.risk !== undefined && alphaProblem(options.risk);
  if (problem) throw new Refusal(problem);
  if (options.report && !advises(study))
    throw new Refusal(
      'A paper’s protocol is no ground for choosing what to serve. Leave out --preset for --report.',
    );
}

const onceEach = <T extends { name: string }>(rows: T[]) =>
  rows.filter((row, k) => rows.findIndex(({ name }) => name === row.name) === k);

/** Who was scored, the rows of all tables, and their repeats. */
async function aboutScores(
  engine: Engine,
  study: Study,
  tables: MeansReport[],
  { answerOnly, repeats, risk: alpha }: EvaluateOptions,
) {
  const scored = await engine.get(cohort(study, 'test'));
  if (!scored.users.length)
    throw new Refusal('No user has a liked item in the test data, so nothing can be scored.');
  const policiesOf = ({ rows }: MeansReport) => rows.map(({ policy }) => policy);
  const [beyond, seeds] = await Promise.all([
    engine.get(all(tables.map((table) => beyondRows(table.study, answerOnly ? [] : policiesOf(table))))),
    engine.get(all(repeats ? tables.map((table) => repeated(table.study, repeats, policiesOf(table))) : [])),
  ]);
  const measures = measuresOf(study);
  const repeatedJson = seeds.flatMap((rows, k) =>
    rows.map(({ policy, means, spreads }) => ({
      name: policyLabel(tables[k].study, policy),
      measures: byMeasure(measures, means),
      deviations: byMeasure(measures, spreads),
    })),
  );
  const measure = mainMeasureOf(study);
  const lists = tables.flatMap(policiesOf).flatMap((policy) => (policy.kind === 'plain' ? policy.model : []));
  return {
    json: {
      ...scored,
      users: scored.users.length,
      rows: onceEach(tables.flatMap((table, k) => rowsAsJson(table, beyond[k]))),
      repeats: repeats && onceEach(repeatedJson),
      risk:
        alpha === undefined
          ? undefined
          : { alpha, measure, against: tables[0].baseline.label, rows: riskRows(tables[0], measure, alpha) },
    },
    parts: [
      {
        heading: `Mean ± standard deviation over ${repeats} seeds, from ${study.settings.seed}:`,
        blocks: seeds.map((rows, k): Block => ({
          kind: 'table',
          id: 'repeats',
          title: '',
          table: (exact) => repeatsTable(tables[k].study, measures, rows, exact),
        })),
      },
      {
        heading: 'Risk-sensitive measures',
        blocks: alpha === undefined ? [] : tables.map((table) => riskBlock('', table, measure, alpha)),
      },
    ],
    warnings: describeRemarks(study, await engine.get(remarks(study)), [...new Set(lists)]),
  };
}

/** The report of a study's protocol, with the files that are asked for. */
export async function evaluation(
  data: Data,
  settings: Settings,
  options: EvaluateOptions,
): Promise<Evaluated> {
  const { study, request, warnings } = studyOf(data, settings);
  checkOptions(study, request, options);
  const chosen = chooseSections(study, { future: !settings.split, ...options });
  return withEngine(options, async (engine) => {
    const written = await writeSections(
      chosen.map(({ section }) => section),
      study,
      { ...request, answerOnly: options.answerOnly },
      engine,
    );
    const tables = written.flatMap(({ means }) => means ?? []);
    const scores = tables.length ? await aboutScores(engine, study, tables, options) : undefined;
    const { perUser, recommendations, popularList, report } = options;
    const asScored = recommendations === 'as scored';
    const lists = recommendations && (await engine.get(exported(study, request, asScored)));
    const refusal = (error: unknown) => (error instanceof Refusal ? error : Promise.reject(error));
    return {
      json: Object.assign({}, scores?.json, ...written.map(({ json }) => json), {
        settings: resolvedSettings(study, request),
      }) as object,
      text: reportText([
        ...written.flatMap((part, k) => chosen[k].printed(part)),
        ...(scores?.parts ?? []),
        ...(advises(study) ? [signpost] : []),
      ]),
      warnings: [
        ...warnings,
        ...(scores?.warnings ?? []),
        ...(recommendations === 'refitted' ? [describeDelivery(study)] : []),
        ...(lists ? [describeExport(study, lists, asScored)] : []),
        ...protocolCaveats(study),
      ],
      files: {
        perUser: perUser ? await perUserFile(study, tables).make(engine) : undefined,
        recommendations:
          recommendations && (await recommendationsFile(study, request, asScored).make(engine)),
        popularList: popularList ? await popularListFile(study, request).make(engine) : undefined,
        report: report && (await reportFile(report, study, request, engine).catch(refusal)),
      },
    };
  });
}
