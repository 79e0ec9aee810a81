import { greatest } from 'd3';
import type { Measure } from '../core/measures/measures';
import { repeats } from '../core/pairwise/given/experiment';
import { methods } from '../core/pairwise/given/methods';
import type { Cell, GivenRow } from '../core/pairwise/given/summary';
import { formatCount, formatScore } from '../io/write/numbers';
import type { DataTable } from '../io/write/table';
import { printedOf } from '../engine/protocolOf';
import type { Printed } from '../engine/protocols/protocol';
import { givenTable, type GivenTable } from '../engine/tasks/pairwiseGiven';
import { counted } from '../engine/wording';
import { significance } from '../core/measures/statistics';
import { byMeasure } from './scoreTables';
import type { Section } from './section';

export const isSignificant = ({ p }: Cell): boolean => p !== undefined && p < significance;

export const givenLabel = ({ name }: Pick<GivenRow, 'name'>): string =>
  methods[name].reconstruction ? `${name} †` : name;

export const givenKey = `* Differs from CPR (Wilcoxon over users, Holm-corrected p < ${significance}). † A reconstruction, which may differ from what its authors ran.`;

export function describeGiven({ given, users, tuningUsers, skipped }: GivenTable): string {
  const rest = skipped ? `, and ${formatCount(skipped)} had nothing left to test on` : '';
  return `Given ${given}: means of ${repeats} repeats over ${counted(users, 'user')}. Another ${formatCount(tuningUsers)} tuned the models${rest}.`;
}

/** The paper gives most figures to three decimals. */
export const formatPrinted = (value: number): string => formatScore(value).replace(/0$/, '');

/** What stands in a cell that has no number. */
export const blankOf = ({ diverged }: GivenRow): string => (diverged ? 'diverged' : '–');

export const leaderOf = ({ rows }: GivenTable, measure: Measure): GivenRow | undefined =>
  greatest(
    rows.filter(({ name, cells }) => cells[measure] && !methods[name].extra),
    ({ cells }) => cells[measure]!.mean,
  );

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
    const [cell, paper] = [row.cells[measure], printed?.value(row.name, measure)];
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
    rows.flatMap(({ name, tuned }) =>
      tuned && !methods[name].extra ? [[name, given, tuned.rate, tuned.regularisation, tuned.epochs]] : [],
    ),
  ),
});

/** The Given-N experiment. The paper's figures stand beside ours where the data is the same. */
export const kallooriSection: Section<GivenTable> = {
  numbers: givenTable,
  write(study, table) {
    const { measures, rows, ...counts } = table;
    const printed = printedOf(study);
    const jsonRows = rows.map(({ name, cells, tuned, diverged }) => {
      const column = (part: keyof Cell) =>
        byMeasure(
          measures,
          measures.map((measure) => cells[measure]?.[part]),
        );
      const { reconstruction, extra } = methods[name];
      return {
        name,
        measures: column('mean'),
        deviations: column('deviation'),
        wilcoxonP: column('p'),
        printed:
          printed &&
          byMeasure(
            measures,
            measures.map((measure) => printed.value(name, measure)),
          ),
        tuned,
        reconstruction,
        extra,
        diverged: diverged || undefined,
      };
    });
    return {
      heading: 'How well can a few preferences rank the rest?',
      paragraphs: [describeGiven(table)],
      tables: [
        givenMeans(
          measures.map((measure) => ({ table, measure, printed })),
          false,
        ),
        tunedSettings([table]),
      ],
      json: { ...counts, rows: jsonRows },
    };
  },
};
