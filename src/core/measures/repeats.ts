import { deviation, mean, range, sum } from 'd3';
import type { Measure } from './measures';
import { holm, wilcoxonP } from './significanceTests';
import { differences } from './statistics';
import { pooled, type Fractions } from './wholeRanking';

export interface Cell {
  /** The mean and standard deviation over the repeats. */
  mean: number;
  deviation: number;
  /** Against the first row: Wilcoxon's test over users, after Holm's correction over the table. */
  p?: number;
}

/** By measure. One is missing if no held-out data bears on it. */
export type Cells = Partial<Record<Measure, Cell>>;

/** One row's results. */
export interface Runs {
  /** By repeat, and then by measure. A repeat that diverged has none. */
  scores: (Fractions[] | undefined)[];
  /** It is shown to explain the others, and is not tested. */
  extra?: boolean;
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

/** Each row over its repeats, tested against the first. A row that diverged has nothing. */
export function summarise(runs: Runs[], measures: Measure[]): (Cells | undefined)[] {
  const finished = runs.map(({ scores }) =>
    scores.every((each) => each !== undefined) ? scores : undefined,
  );
  const tests: { cell: Cell; p: number }[] = [];
  const rows = runs.map(({ extra }, index) => {
    const [own, baseline] = [finished[index], finished[0]];
    const cells: Cells = {};
    measures.forEach((measure, column) => {
      if (!own) return;
      const columnOf = (results: Fractions[][]) => results.map((result) => result[column]);
      const values = columnOf(own).map(pooled);
      const centre = mean(values);
      if (centre === undefined) return;
      const cell = (cells[measure] = { mean: centre, deviation: deviation(values) ?? 0 });
      if (baseline && own !== baseline && !extra) {
        tests.push({ cell, p: pairedP(columnOf(own), columnOf(baseline)) });
      }
    });
    return own && cells;
  });
  holm(tests.map(({ p }) => p)).forEach((p, index) => (tests[index].cell.p = p));
  return rows;
}
