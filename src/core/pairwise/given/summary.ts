import { deviation, mean, range, sum } from 'd3';
import type { Measure } from '../../measures/measures';
import { differences, holm, wilcoxonP } from '../../measures/statistics';
import type { Fit } from '../descend';
import type { Tuned } from './experiment';
import { pooled, type Fractions } from './judge';
import { methods, type MethodName } from './methods';

export interface Cell {
  /** The mean and standard deviation over the repeats. */
  mean: number;
  deviation: number;
  /** Against CPR: Wilcoxon's test over users, after Holm's correction over the table. */
  p?: number;
}

export interface GivenRow {
  name: MethodName;
  tuned?: Tuned;
  /** If so, it has no cells. */
  diverged: boolean;
  /** A measure is missing if no held-out data bears on it. */
  cells: Partial<Record<Measure, Cell>>;
}

export interface MethodRuns {
  name: MethodName;
  tuned?: Tuned;
  /** By repeat, and then by measure. */
  fits: Fit<Fractions[]>[];
}

/** Each user counts once, with their repeats pooled: the repeats share their users, and are not independent. */
function pairedP(system: Fractions[], baseline: Fractions[]): number {
  const [ours, theirs] = [system, baseline].map((runs) =>
    range(runs[0].total.length).map((user) => {
      const count = sum(runs, ({ total }) => total[user]);
      return count ? sum(runs, ({ right }) => right[user]) / count : undefined;
    }),
  );
  const both = range(ours.length).filter((user) => ours[user] !== undefined && theirs[user] !== undefined);
  const scoresOf = (scores: typeof ours) => Float64Array.from(both, (user) => scores[user]!);
  return wilcoxonP(differences(scoresOf(ours), scoresOf(theirs)));
}

/** The first of `runs` is CPR's. */
export function summarise(runs: MethodRuns[], measures: Measure[]): GivenRow[] {
  const finished = runs.map(({ fits }) =>
    fits.every((fit) => fit.status === 'ready') ? fits.map((fit) => fit.model) : undefined,
  );
  const tests: { cell: Cell; p: number }[] = [];
  const rows = runs.map(({ name, tuned }, index): GivenRow => {
    const [own, baseline] = [finished[index], finished[0]];
    const cells: GivenRow['cells'] = {};
    measures.forEach((measure, column) => {
      if (!own) return;
      const columnOf = (results: Fractions[][]) => results.map((result) => result[column]);
      const values = columnOf(own).map(pooled);
      const centre = mean(values);
      if (centre === undefined) return;
      const cell = (cells[measure] = { mean: centre, deviation: deviation(values) ?? 0 });
      if (baseline && own !== baseline && !methods[name].extra) {
        tests.push({ cell, p: pairedP(columnOf(own), columnOf(baseline)) });
      }
    });
    return { name, tuned, diverged: !own, cells };
  });
  holm(tests.map(({ p }) => p)).forEach((p, index) => (tests[index].cell.p = p));
  return rows;
}
