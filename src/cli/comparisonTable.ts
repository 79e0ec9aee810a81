import { deviation, format, mean, rollups } from 'd3';
import type { Evaluation } from '../api/tangency.d';
import type { DataTable } from '../core/dataTable';
import { counted, formatScore } from '../core/numbers';
import { settingsFormat } from '../engine/settings/migration';
import type { Settings } from '../engine/settings/settings';
import { engineVersion } from '../engine/version';
import { describeRisks } from '../reports/riskTable';

/** A paper's protocol gives no advice. */
type Run = Pick<Evaluation, 'rows' | 'risk'> & Partial<Pick<Evaluation, 'advice'>> & { seed: number };

/** A dataset, and what each seed gave on it. */
export interface Compared {
  path: string;
  name: string;
  split: string;
  measure: string;
  /** Those of the first seed. */
  settings: Settings;
  runs: Run[];
}

export interface Comparison {
  datasets: Compared[];
  failed: { path: string; cause: string }[];
  command: string;
}

const varying: Record<Settings['split'], string> = {
  time: 'a seed does not move the cut, only the models’ random draws',
  fold: 'a seed moves the validation data and the models, not the test set',
  latest: 'a seed moves the models, and the test set only among equal times',
  random: 'a seed moves the split and the models',
  given: 'a seed moves the split and the models',
};

/** Such as “personalize 2/3, unclear 1/3”. */
const verdicts = ({ runs }: Compared) =>
  rollups(
    runs,
    (some) => some.length,
    ({ advice }) => advice?.verdict,
  )
    .flatMap(([verdict, count]) => (verdict ? `${verdict} ${count}/${runs.length}` : []))
    .join(', ');

const baselineIn = ({ rows }: Run) => rows.find(({ against }) => against)?.against;

/** A policy's figures in one run, by column. Its gain is over that run's baseline. */
function figuresOf(run: Run, policy: string, measure: string): Record<string, number | null | undefined> {
  const [own, base] = [policy, baselineIn(run)].map(
    (label) => run.rows.find(({ name }) => name === label)?.measures,
  );
  const { name: _, ...risks } = run.risk?.rows.find(({ name }) => name === policy) ?? {};
  return {
    ...own,
    ...risks,
    ...(own && base?.[measure] && { 'Gain %': 100 * (own[measure] / base[measure] - 1) }),
  };
}

function noteOn({ datasets, failed, command }: Comparison, nameOf: (dataset: Compared) => string): string {
  const { runs } = datasets[0];
  const about = datasets.map((dataset) => {
    const baselines = [...new Set(dataset.runs.flatMap((run) => baselineIn(run) ?? []))];
    const against = baselines.length ? `, ${dataset.measure} against ${baselines.join(' or ')}` : '';
    return `${nameOf(dataset)}: ${dataset.split}${against}; ${varying[dataset.settings.split]}.`;
  });
  return [
    `Mean${runs.length > 1 ? ' ± standard deviation' : ''} over ${counted(runs.length, 'seed')}. A verdict stands with the number of seeds that gave it.`,
    ...(runs[0].risk ? [describeRisks(runs[0].risk.alpha, 'the baseline')] : []),
    ...about,
    ...failed.map(({ path }) => `${path} failed, and is left out.`),
    `Made by Tangency ${engineVersion} with: ${command}`,
  ].join('\n');
}

/** A line for each dataset and policy. `exact` gives every measure in full, and on each line all that remakes it. */
export function comparisonTable(comparison: Comparison, exact: boolean): DataTable {
  const { datasets } = comparison;
  const nameOf = ({ name, path }: Compared) =>
    datasets.filter((each) => each.name === name).length > 1 ? path : name;
  const lines = datasets.flatMap((dataset) =>
    [...new Set(dataset.runs.flatMap(({ rows }) => rows.map(({ name }) => name)))].map((policy, k) => ({
      dataset,
      policy,
      first: !k,
      figures: dataset.runs.map((run) => figuresOf(run, policy, dataset.measure)),
    })),
  );
  const known = new Set(lines.flatMap(({ figures }) => figures.flatMap(Object.keys)));
  const brief = new Set([...datasets.map(({ measure }) => measure), 'Gain %', 'URisk', 'TRisk', 'GeoRisk']);
  const columns = [...(exact ? known : brief)].filter((column) => known.has(column));
  const cells = ({ figures }: (typeof lines)[number]) =>
    columns.flatMap((column): (string | number)[] => {
      const values = figures.map((each) => each[column]);
      const pair = [mean(values), deviation(values)];
      if (exact) return pair.map((value) => value ?? '');
      const write = column === 'Gain %' || column === 'TRisk' ? format('.1f') : formatScore;
      return [pair.flatMap((value) => (value === undefined ? [] : write(value))).join(' ± ')];
    });
  if (!exact)
    return {
      columns: ['Dataset', 'Verdict', 'Policy', ...columns],
      rows: lines.map((line) => [
        ...(line.first ? [nameOf(line.dataset), verdicts(line.dataset)] : ['', '']),
        line.policy,
        ...cells(line),
      ]),
      note: noteOn(comparison, nameOf),
    };
  return {
    columns: [
      'Dataset',
      'Verdict',
      'Policy',
      ...columns.flatMap((column) => [column, `${column} SD`]),
      'Seeds',
      'Split',
      'Varies',
      'Version',
      'Command',
      'Settings',
    ],
    rows: lines.map(({ dataset }, k) => [
      nameOf(dataset),
      verdicts(dataset),
      lines[k].policy,
      ...cells(lines[k]),
      dataset.runs.length,
      dataset.split,
      varying[dataset.settings.split],
      engineVersion,
      comparison.command,
      JSON.stringify({ format: settingsFormat, ...dataset.settings }),
    ]),
  };
}
