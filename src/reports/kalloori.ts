import { greatest } from 'd3';
import type { DataTable } from '../core/dataTable';
import { defineMeasure, type Measure } from '../core/measures/measures';
import type { Cell } from '../core/measures/repeats';
import { significance } from '../core/measures/statistics';
import { modelOf, type BuiltInModel } from '../core/models/builtIn';
import { counted, formatCount, formatP, formatScore, listed } from '../core/numbers';
import { pairMeasures, ratingMeasures, repeats, type GivenMethod } from '../engine/papers/kalloori/givenN';
import { printedKalloori } from '../engine/papers/kalloori/printed';
import { givenTable, type GivenRow, type GivenTable } from '../engine/papers/kalloori/table';
import type { Printed } from '../engine/protocols/protocol';
import { printedOf } from '../engine/protocols/protocolOf';
import { isPairs, type Study } from '../engine/study';
import { lineFigure, type Series } from '../figures/LineChart';
import { text, type Block, type Section } from './section';
import { rowNoun } from './wording';

const isSignificant = ({ p }: Cell): boolean => p !== undefined && p < significance;

/** A row's name, as the paper has it, and what it is. */
const methodOf = ({ model, variant }: GivenMethod): { label: string; description: string } =>
  variant ?? modelOf(model);

const givenLabel = (row: GivenMethod): string =>
  methodOf(row).label + (modelOf(row.model).reconstruction ? ' †' : '');

const givenKey = `* Differs from CPR (Wilcoxon over users, Holm-corrected p < ${significance}). † A reconstruction, which may differ from what its authors ran.`;

function describeGiven({ given, users, tuningUsers, skipped }: GivenTable): string {
  const rest = skipped ? `, and ${formatCount(skipped)} had nothing left to test on` : '';
  return `Given ${given}: means of ${repeats} repeats over ${counted(users, 'user')}. Another ${formatCount(tuningUsers)} tuned the models${rest}.`;
}

/** The paper gives most figures to three decimals. */
const formatPrinted = (value: number): string => formatScore(value).replace(/0$/, '');

/** What stands in a cell that has no number. */
const blankOf = ({ cells }: GivenRow): string => (cells ? '–' : 'diverged');

const leaderOf = ({ rows }: GivenTable, measure: Measure): GivenRow | undefined =>
  greatest(
    rows.filter(({ variant, cells }) => cells?.[measure] && !variant),
    ({ cells }) => cells![measure]!.mean,
  );

/** How CPR stands against the rest on the measure that it was tuned for. */
function describeCpr({ rows: [cpr, ...others], measures: [measure] }: GivenTable): string {
  const own = cpr.cells?.[measure];
  if (!own) return cpr.cells ? `No held-out data bears on ${measure}.` : 'CPR diverged.';
  const relations = ['beats', 'is not clearly different from', 'loses to'].flatMap((relation, place) => {
    const names = others
      .filter(({ variant, cells }) => {
        const cell = cells?.[measure];
        return cell && !variant && place === (isSignificant(cell) ? (cell.mean < own.mean ? 0 : 2) : 1);
      })
      .map((row) => methodOf(row).label);
    return names.length ? `${relation} ${listed(names)}` : [];
  });
  return `CPR’s ${measure} of ${formatScore(own.mean)} ${relations.join('; ')}.`;
}

/** One of a table's columns. */
interface GivenColumn {
  table: GivenTable;
  measure: Measure;
  printed?: Printed;
}

/** As text the means are starred, with the paper's in brackets; `exact` gives each number a column of its own instead. */
function givenMeans(columns: GivenColumn[], exact: boolean): DataTable {
  const oneN = columns.every(({ table }) => table === columns[0].table);
  const heads = ({ table, measure, printed }: GivenColumn) => {
    const head = oneN ? measure : `${measure} at N = ${table.given}`;
    return exact ? [head, `${head} SD`, `${head} p`, ...(printed ? [`${head} printed`] : [])] : [head];
  };
  function cells({ table, measure, printed }: GivenColumn, index: number): (string | number)[] {
    const row = table.rows[index];
    const [cell, paper] = [row.cells?.[measure], printed?.value(methodOf(row).label, measure)];
    if (exact)
      return [
        cell?.mean ?? blankOf(row),
        cell?.deviation ?? '',
        cell?.p ?? '',
        ...(printed ? [paper ?? ''] : []),
      ];
    const ours = cell ? formatScore(cell.mean) + (isSignificant(cell) ? '*' : ' ') : blankOf(row);
    return [paper === undefined ? ours : `${ours} (${formatPrinted(paper)})`];
  }
  return {
    columns: ['Method', ...columns.flatMap(heads)],
    rows: columns[0].table.rows.map((row, index) => [
      givenLabel(row),
      ...columns.flatMap((column) => cells(column, index)),
    ]),
    note: columns[0].printed
      ? `${givenKey} In brackets: the paper’s ${columns[0].printed.source}.`
      : givenKey,
    lookOf(index, column) {
      if (!column) return undefined;
      const { table, measure } = columns[column - 1];
      const cell = table.rows[index].cells?.[measure];
      const tested = cell?.p === undefined ? '' : `; p ${formatP(cell.p)} against CPR`;
      return (
        cell && {
          best: table.rows[index] === leaderOf(table, measure),
          detail: `Standard deviation over the repeats ${formatScore(cell.deviation)}${tested}`,
        }
      );
    },
  };
}

const tunedSettings = (tables: GivenTable[]): DataTable => ({
  columns: ['Tuned', 'N', 'Rate', 'Regularisation', 'Epochs'],
  rows: tables.flatMap(({ rows, given }) =>
    rows.flatMap(({ model, variant, tuned }) =>
      tuned && !variant
        ? [[modelOf(model).label, given, tuned.rate, tuned.regularisation, tuned.epochs]]
        : [],
    ),
  ),
});

/** The Given-N experiment. The paper's figures stand beside ours where the data is the same. */
export const kallooriSection: Section<GivenTable> = {
  id: 'given',
  title: 'How well can a few preferences rank the rest?',
  level: 'detail',
  applies: ({ settings }) => settings.preset === 'kalloori',
  numbers: givenTable,
  write(study, table) {
    const { measures, rows, ...counts } = table;
    const printed = printedOf(study);
    // Scripts know the measures by the paper's names.
    const keyed = (value: (measure: Measure) => number | undefined) =>
      Object.fromEntries(measures.map((measure) => [measure.replace('Pooled ', ''), value(measure)]));
    const jsonRows = rows.map((row) => {
      const { model, variant, cells, tuned } = row;
      const name = methodOf(row).label;
      const column = (part: keyof Cell) => keyed((measure) => cells?.[measure]?.[part]);
      return {
        name,
        measures: column('mean'),
        deviations: column('deviation'),
        wilcoxonP: column('p'),
        printed: printed && keyed((measure) => printed.value(name, measure)),
        tuned: tuned && { rate: tuned.rate, regularisation: tuned.regularisation, epochs: tuned.epochs },
        reconstruction: modelOf(model).reconstruction,
        extra: variant && true,
        diverged: cells ? undefined : true,
      };
    });
    return {
      blocks: [
        text(describeCpr(table), 'lede'),
        text(describeGiven(table), 'aside'),
        {
          kind: 'table',
          id: 'given-n',
          title: 'Given-N',
          table: (exact) =>
            givenMeans(
              measures.map((measure) => ({ table, measure, printed })),
              exact,
            ),
        },
        { kind: 'table', id: 'tuned', title: 'Tuned settings', table: () => tunedSettings([table]) },
      ],
      json: { ...counts, rows: jsonRows },
    };
  },
};

const paperTables = [
  { kind: 'ratings', title: 'Finding liked items', measures: ratingMeasures },
  { kind: 'pairs', title: 'Ordering pairs', measures: pairMeasures },
] as const;

/** The paper's tables, with each N side by side and the printed values beside ours on any data. */
export const givenBlocks = ({ dataset }: Study, tables: GivenTable[]): Block[] => [
  ...tables.flatMap((table) => [
    text(`From ${counted(table.given, rowNoun(dataset))} a user, ${describeCpr(table)}`, 'lede'),
    text(describeGiven(table), 'aside'),
  ]),
  ...paperTables
    .slice(Number(dataset.scale.feedback === 'pairs'))
    .flatMap(({ kind, title, measures }): Block[] => {
      const columns = tables.flatMap((table) =>
        measures.map((measure) => ({ table, measure, printed: printedKalloori(kind, table.given) })),
      );
      const other = text(
        'In brackets are the paper’s figures. That is other data, so compare the order of the methods, not the figures.',
        'aside',
      );
      return [
        text(title, 'heading'),
        ...(kind === 'ratings' && dataset.family === 'ml-100k' ? [] : [other]),
        { kind: 'table', id: `given-n-${kind}`, title, table: (exact) => givenMeans(columns, exact) },
      ];
    }),
  {
    kind: 'table',
    id: 'tuned',
    title: 'Settings found by Nelder–Mead',
    table: () => tunedSettings(tables),
    folded: true,
  },
];

export const givenDefinitions = ({ measures, rows }: GivenTable): Block[] =>
  [
    ...measures.map((measure) => `${measure}: ${defineMeasure(measure)}`),
    ...rows.map(methodOf).map(({ label, description }) => `${label}: ${description}`),
  ].map((line) => text(line, 'aside'));

export const givenDepartures = (study: Study): Block[] =>
  [
    `Its MPAIR and Yahoo Music data cannot be had, so Tables 1 and 3 cannot be reproduced. The car comparisons of Abbasnejad et al. (2013) are a public stand-in for MPAIR.${isPairs(study) ? ' Table 2 needs held-out ratings, and this dataset is tested on comparisons.' : ''}`,
    'CPR trains on the cross-entropy. The loss that the paper prints, (cross-entropy − r)², is least when the preferred item scores 0.54 below the other. The last row shows what that does.',
    'The printed ppref is no target. Under its cited definition a random ranking scores about 0.5, and the paper’s figures are all below 0.08.',
    'POP is added, to show what needs no personal model at all.',
  ].map((line) => text(line));

/** The printed loss is left out, as it would squeeze the rest together. */
const looks: Partial<Record<BuiltInModel, Omit<Series, 'name' | 'values'>>> = {
  cpr: { tone: 'personalized', bold: true },
  mfp: { tone: 'accent' },
  nngk: { tone: 'accent', dash: 'dashed' },
  nnedrc: { tone: 'accent', dash: 'dotted' },
  mfr: { tone: 'muted' },
  nnpc: { tone: 'muted', dash: 'dashed' },
  pop: { tone: 'popular' },
};

/** A line for each method that has a figure at every N. */
export function againstN({ dataset }: Study, tables: GivenTable[], measure: Measure): Block {
  const [at, noun] = [tables.map(({ given }) => given), `${rowNoun(dataset)}s`];
  const lines = tables[0].rows.flatMap((row, index) => {
    const look = !row.variant && looks[row.model];
    const values = tables.flatMap(({ rows }) => rows[index].cells?.[measure]?.mean ?? []);
    return look && values.length === tables.length ? { ...look, name: givenLabel(row), values } : [];
  });
  if (at.length < 2 || !lines.length) return text(`This dataset has too few ${noun} a user for a curve.`);
  const x = { title: `N, the ${noun} given for each user`, ticks: at, format: String };
  const figure = lineFigure('against-n', `${measure} against N`, {
    at,
    lines,
    x,
    y: { title: measure },
    points: true,
  });
  return { kind: 'figure', ...figure, height: 27 };
}
