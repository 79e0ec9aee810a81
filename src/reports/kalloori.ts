import { greatest } from 'd3';
import type { DataTable } from '../core/dataTable';
import type { Measure } from '../core/measures/measures';
import type { Cell } from '../core/measures/repeats';
import { significance } from '../core/measures/statistics';
import { modelOf } from '../core/models/builtIn';
import { counted, formatCount, formatScore, listed } from '../core/numbers';
import { repeats, type GivenMethod } from '../engine/papers/kalloori/givenN';
import { givenTable, type GivenRow, type GivenTable } from '../engine/papers/kalloori/table';
import type { Printed } from '../engine/protocols/protocol';
import { printedOf } from '../engine/protocols/protocolOf';
import { text, type Section } from './section';

export const isSignificant = ({ p }: Cell): boolean => p !== undefined && p < significance;

/** A row's name, as the paper has it, and what it is. */
export const methodOf = ({ model, variant }: GivenMethod): { label: string; description: string } =>
  variant ?? modelOf(model);

export const givenLabel = (row: GivenMethod): string =>
  methodOf(row).label + (modelOf(row.model).reconstruction ? ' †' : '');

export const givenKey = `* Differs from CPR (Wilcoxon over users, Holm-corrected p < ${significance}). † A reconstruction, which may differ from what its authors ran.`;

export function describeGiven({ given, users, tuningUsers, skipped }: GivenTable): string {
  const rest = skipped ? `, and ${formatCount(skipped)} had nothing left to test on` : '';
  return `Given ${given}: means of ${repeats} repeats over ${counted(users, 'user')}. Another ${formatCount(tuningUsers)} tuned the models${rest}.`;
}

/** The paper gives most figures to three decimals. */
export const formatPrinted = (value: number): string => formatScore(value).replace(/0$/, '');

/** What stands in a cell that has no number. */
export const blankOf = ({ cells }: GivenRow): string => (cells ? '–' : 'diverged');

export const leaderOf = ({ rows }: GivenTable, measure: Measure): GivenRow | undefined =>
  greatest(
    rows.filter(({ variant, cells }) => cells?.[measure] && !variant),
    ({ cells }) => cells![measure]!.mean,
  );

/** How CPR stands against the rest on the measure that it was tuned for. */
export function describeCpr({ rows: [cpr, ...others], measures: [measure] }: GivenTable): string {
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
export interface GivenColumn {
  table: GivenTable;
  measure: Measure;
  printed?: Printed;
}

/** As text the means are starred, with the paper's in brackets; `exact` gives each number a column of its own instead. */
export function givenMeans(columns: GivenColumn[], exact: boolean): DataTable {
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
  };
}

export const tunedSettings = (tables: GivenTable[]): DataTable => ({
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
