import { groups, sort } from 'd3';
import { directionOf, type Measure } from '../core/measures/measures';
import { counted, percentFormat } from '../core/numbers';
import type { OptPolicy } from '../core/policies/optima';
import { ruleNames, sides, type RuleName, type Side } from '../core/portfolio/switch';
import { isPersonal, labelOf, listOn, popularModel, standardModels } from '../engine/models/listIds';
import {
  alongTraining,
  coldStart,
  epochSteps,
  historySteps,
  type ColdStart,
} from '../engine/papers/zhang/experiments';
import { rerankPolicy } from '../engine/papers/zhang/policies';
import { optPolicies, optPolicy, zhangPolicies } from '../engine/papers/zhang/table';
import { autoPolicy } from '../engine/plan/auto';
import { measuresOf } from '../engine/protocols/protocolOf';
import { Task } from '../engine/runtime/task';
import { plainPolicy } from '../engine/scores/plain';
import { policyLabel, type Policy } from '../engine/scores/policy';
import { repeated, type RowMeans } from '../engine/scores/repeats';
import { rowFor } from '../engine/scores/tables';
import { defaultSettings } from '../engine/settings/settings';
import { isPairs, type Study } from '../engine/study';
import { lineFigure, type Series } from '../figures/LineChart';
import type { Tone } from '../figures/parts/look';
import { protocolCaveats } from './remarks';
import { repeatsTable, type MeansReport } from './scoreTables';
import { advises, text, type Block, type Section } from './section';
import { rowNoun } from './wording';
import { ruleLine } from './zhang';

/** What the experiments are read at. */
export interface Viewpoint {
  b: number;
  rule: RuleName;
  measure: Measure;
}

/** Slow work that asks how far Zhang et al.'s table can be trusted. Unlike a `Section`, it follows the page's chosen measure. */
export interface Experiment<Numbers = unknown> extends Pick<Section, 'id' | 'title' | 'about' | 'applies'> {
  numbers: (study: Study, b: number) => Task<Numbers>;
  write(study: Study, numbers: Numbers, at: Viewpoint): Block[];
}

const seeds = 5;

const repeats: Experiment<Parameters<typeof repeatsTable>[2]> = {
  id: 'repeats',
  title: 'How much is luck?',
  about: `The table above over ${seeds} seeds, as mean ± standard deviation. Each seed trains new models, and makes a new split unless that is fixed.`,
  applies: () => true,
  numbers: (study, b) => repeated(study, seeds, zhangPolicies(study, b)),
  write: (study, rows) => [
    {
      kind: 'table',
      id: 'repeats',
      title: 'Means over seeds',
      table: (exact) => repeatsTable(study, measuresOf(study), rows, exact),
    },
    ...protocolCaveats(study).map((caveat) => text(caveat, 'aside')),
  ],
};

const training: Experiment<RowMeans[][]> = {
  id: 'training',
  title: 'Does it depend on how well BPR is trained?',
  about:
    'Each rule’s gain over plain BPR, as BPR is trained for longer. Above the line the method helps; below, it hurts.',
  applies: (study) => !isPairs(study),
  numbers: alongTraining,
  write(study, runs, { b, rule, measure }) {
    const meansOf = (policy: Policy) =>
      runs.map((rows) => rowFor(rows, policy)!.means[measuresOf(study).indexOf(measure)]);
    const plain = meansOf(plainPolicy('bpr'));
    const gains = (name: OptPolicy) =>
      meansOf(optPolicy(name, b)).map((mean, k) => plain[k] && directionOf(measure) * (mean / plain[k] - 1));
    const common = {
      at: epochSteps,
      x: { title: 'Epochs of BPR', log: true, ticks: epochSteps },
      points: true,
    };
    const gain = lineFigure('gain-by-training', 'Gain by training', {
      ...common,
      lines: [
        { name: 'No switch', tone: 'personalized', values: gains('personalized') },
        ...ruleNames.map((name) => ({ ...ruleLine(name, rule), values: gains(name) })),
      ],
      y: { title: `Gain in ${measure} over BPR`, format: percentFormat('+.0%') },
      level: 0,
    });
    const itself = lineFigure('bpr-by-training', 'BPR itself', {
      ...common,
      lines: [{ name: 'BPR', tone: 'personalized', values: plain }],
      y: { title: measure },
    });
    return [
      { kind: 'figure', ...gain, ignoresSliders: false },
      { kind: 'figure', ...itself },
    ];
  },
};

const dashes = [undefined, 'dashed', 'long', 'dotted'] as const;

function lookOf(policy: Policy, place: number): Omit<Series, 'name' | 'values'> {
  if (policy.kind !== 'plain')
    return policy.kind === 'auto' ? { tone: 'text', dash: 'dashed' } : { tone: 'muted' };
  if (policy.model === 'blend') return { tone: 'accent', bold: true };
  return place ? { tone: 'personalized', dash: dashes[(place - 1) % 4] } : { tone: 'popular', bold: true };
}

const shortHistories: Experiment<ColdStart[]> = {
  id: 'cold-start',
  title: 'What if histories are cut short?',
  about: `The same half of the users keeps only a little of its history, every built-in model is trained again, and those users are scored. This takes ${historySteps.length} times as long as the first table.`,
  applies: (study) => !isPairs(study) && advises(study),
  numbers: coldStart,
  write(study, runs, { b, rule, measure }) {
    const [noun, column] = [rowNoun(study.dataset), measuresOf(study).indexOf(measure)];
    const lines = [
      plainPolicy(popularModel(study)),
      ...standardModels(study).filter(isPersonal).map(plainPolicy),
      optPolicy(rule, b),
      plainPolicy('blend'),
      autoPolicy(defaultSettings),
    ].map((policy, k) => ({
      ...lookOf(policy, k),
      name: policyLabel(study, policy),
      values: runs.map(({ rows }) => rowFor(rows, policy)!.means[column]),
      paysFrom: 1 + runs.findLastIndex(({ rows }) => !rowFor(rows, policy)!.ahead[column]),
    }));
    const steps = groups(
      sort(lines.slice(1), (line) => line.paysFrom),
      (line) => line.paysFrom,
    ).map(([step, group]) => {
      const when =
        step < runs.length ? `from ${counted(historySteps[step], noun)}` : 'at none of these lengths';
      return `${when} for ${group.map(({ name }) => name).join(', ')}`;
    });
    const x = { title: `Most ${noun}s kept`, log: true, ticks: historySteps };
    const chart = { at: historySteps, lines, x, y: { title: measure }, points: true };
    const figure = lineFigure('cold-start', 'Accuracy by history length', chart);
    return [
      text(`Personalizing clearly beats the popular list ${steps.join('; ')}.`, 'lede'),
      text(`Clearly means by two standard errors, over ${counted(runs[0].users, 'user')}.`, 'aside'),
      { kind: 'figure', ...figure, height: 27, ignoresSliders: false },
    ];
  },
};

export const experiments: Experiment[] = [repeats, training, shortHistories];

/** Zhang et al.'s Figure 6: each reranking and each rule along b, over the level lines of the table's other rows. */
export function switchingCurves(
  study: Study,
  means: MeansReport,
  { opt, greedy }: { opt: number[][]; greedy: Record<Side, number[]> },
  { b, rule, measure }: Viewpoint,
) {
  function level(policy: Policy, tone: Tone, dash?: Series['dash']): Series[] {
    const row = rowFor(means.rows, policy);
    const mean = row?.cells[means.measures.indexOf(measure)].mean;
    return row ? [{ name: row.label, tone, dash, values: opt[0].map(() => mean!) }] : [];
  }
  const along = (name: OptPolicy) => opt[optPolicies.indexOf(name)];
  const reranking = (side: Side): Series[] => [
    ...level(plainPolicy(listOn(study, side)), 'muted'),
    ...level(optPolicy(side, 'adaptive'), 'muted', 'dotted'),
    {
      name: policyLabel(study, rerankPolicy('Greedy', side, b)),
      tone: side,
      dash: 'dashed',
      values: greedy[side],
    },
    { name: policyLabel(study, optPolicy(side, b)), tone: side, bold: true, values: along(side) },
  ];
  const switching = [
    ...level(plainPolicy(listOn(study, 'personalized')), 'personalized'),
    ...ruleNames.map((name) => ({ ...ruleLine(name, rule), values: along(name) })),
  ];
  return [
    ...sides.map((side) => ({
      id: `reranking-${side}`,
      title: `Reranking ${labelOf(study, listOn(study, side))}`,
      lines: reranking(side),
    })),
    { id: 'switching', title: 'Switching', lines: switching },
  ];
}
