import { existsSync } from 'node:fs';
import { evaluation } from '../api/evaluate';
import { builtIn } from '../api/models';
import { studyOf } from '../api/study';
import type { EvaluateOptions, Evaluation } from '../api/tangency.d';
import { messageOf, Refusal } from '../core/refusal';
import { mainMeasureOf } from '../engine/protocols/protocolOf';
import { toCsv, toLatex, toText } from '../io/write/table';
import { describeSplit } from '../reports/wording';
import { comparisonTable, type Compared, type Comparison } from './comparisonTable';
import { openStudy, readSettings, type StudyFlags } from './openStudy';
import { fail, print, running, warn } from './output';
import { checkOutputs, writeOutputs } from './outputFiles';

interface CompareFlags extends StudyFlags, Pick<EvaluateOptions, 'answerOnly' | 'risk'> {
  seeds: number;
  csv?: string;
  latex?: string;
  json?: boolean;
}

const quoted = (word: string) =>
  /^[\w.,:=/+@-]+$/.test(word) ? word : `"${word.replace(/["$`\\]/g, '\\$&')}"`;

/** One dataset's runs, one after another. Only their means are kept, so memory does not grow with their number. */
async function runsOn(path: string, flags: CompareFlags): Promise<Compared> {
  const [data, settings] = await openStudy([path], flags);
  const { study } = studyOf(data, settings);
  const options = { ...running(flags), answerOnly: flags.answerOnly, risk: flags.risk, future: false };
  const said = new Set<string>();
  const runs: Compared['runs'] = [];
  for (let seed = settings.seed; runs.length < flags.seeds; seed++) {
    warn(`  seed ${seed} (${runs.length + 1} of ${flags.seeds})`);
    const { json, warnings } = await evaluation(data, { ...settings, seed }, options);
    for (const warning of warnings) if (!said.has(warning) && said.add(warning)) warn(warning);
    const { advice, rows, risk } = json as Evaluation;
    runs.push({
      seed,
      advice,
      risk,
      rows: rows.map(({ name, measures, against }) => ({ name, measures, against })),
    });
  }
  // Kalloori and Li's table has measures of its own.
  const measures = Object.keys(runs[0].rows[0].measures);
  return {
    path,
    name: data.dataset.name,
    split: describeSplit(study),
    measure: measures.find((each) => each === mainMeasureOf(study)) ?? measures[0],
    settings,
    runs,
  };
}

/** Prints and writes one table over datasets and seeds. A dataset that fails is named, and the others stand. */
export async function compare(paths: string[], flags: CompareFlags): Promise<void> {
  if (flags.test || [...(flags.model ?? []), ...(flags.fitModel ?? [])].some((model) => !builtIn(model)))
    throw new Refusal('A test file or an imported model belongs to one dataset. Use evaluate for it.');
  await readSettings(flags);
  for (const inputs of [[], ...paths.filter(existsSync).map((path) => [path])])
    await checkOutputs([flags.csv, flags.latex], inputs, flags);

  const command = ['tangency', ...process.argv.slice(2).map(quoted)].join(' ');
  const comparison: Comparison = { datasets: [], failed: [], command };
  for (const [k, path] of paths.entries()) {
    warn(`${path} (${k + 1} of ${paths.length})`);
    try {
      comparison.datasets.push(await runsOn(path, flags));
    } catch (error) {
      comparison.failed.push({ path, cause: messageOf(error) });
      fail(`${path} is left out. ${messageOf(error)}`);
    }
  }
  if (!comparison.datasets.length) return;
  const shown = comparisonTable(comparison, false);
  const files = [
    { path: flags.csv, contents: toCsv(comparisonTable(comparison, true)) },
    { path: flags.latex, contents: toLatex(shown) },
  ];
  await writeOutputs(files.flatMap(({ path, contents }) => (path ? { path, contents } : []))).catch((error) =>
    fail(messageOf(error)),
  );
  print({ json: comparison, text: toText(shown), warnings: [] }, flags.json);
}
