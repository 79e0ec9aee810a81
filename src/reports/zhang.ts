import { greatest } from 'd3';
import { directionOf, type Measure } from '../core/measures/measures';
import { sideOfZero } from '../core/measures/statistics';
import { mainMeasureOf, printedOf } from '../engine/protocolOf';
import { defineStep, gather } from '../engine/runtime/task';
import type { Policy } from '../engine/policies/policy';
import { listOn, labelOf, studyInput, type Study } from '../engine/study';
import { defaultB } from '../engine/tasks/portfolios';
import { findRow, type ScoreTable } from '../engine/tasks/tables';
import { optPolicy, zhangTable } from '../engine/tasks/zhangTable';
import { ruleNames } from '../core/portfolio/switch';
import { formatChange, formatInterval } from '../io/write/numbers';
import { meansReport, meansTable, testsTable, type MeansReport } from './scoreTables';
import type { Section, SectionReport } from './section';

export interface ZhangReport extends SectionReport {
  b: number;
  means: MeansReport;
  scores: ScoreTable;
}

/** Whether reranking, and then switching, helped the personal model. */
export function describeSwitching({ b, means }: Pick<ZhangReport, 'b' | 'means'>, measure: Measure): string {
  const { measures, rows, baseline } = means;
  const k = measures.indexOf(measure);
  const cellOf = (name: Parameters<typeof optPolicy>[0]) => findRow(rows, optPolicy(name, b))!.cells[k];
  const gain = ({ difference }: ReturnType<typeof cellOf>) => directionOf(measure) * difference!.change;
  function effect(cell: ReturnType<typeof cellOf>): string {
    const { change, interval } = cell.difference!;
    const side = directionOf(measure) * sideOfZero(interval);
    const verb = !side
      ? 'makes no clear difference'
      : `${cell.significant ? '' : 'probably '}${side > 0 ? 'helps' : 'hurts'}`;
    return `${verb} (${formatChange(change, baseline.means[k])}, 95 % interval ${formatInterval(interval, baseline.means[k])})`;
  }
  const bestRule = greatest(ruleNames, (rule) => gain(cellOf(rule)))!;
  return `At b = ${b}, against plain ${baseline.label} on ${measure}, reranking with Opt ${effect(cellOf('personalized'))}. Reranking and then switching by the rule that does best here, ${bestRule}, ${effect(cellOf(bestRule))}.`;
}

const tableAt = defineStep('zhang table', ({ study, b, more }: { study: Study; b: number; more: Policy[] }) =>
  gather({ b, table: zhangTable(study, b, more) }),
);

/** Zhang et al.'s Tables 1 and 3, on the study's data. */
export const zhangSection: Section<{ b: number; table: ScoreTable }, ZhangReport> = {
  numbers: (study, { b, more = [] }) => tableAt({ study: studyInput(study), b: b ?? defaultB(study), more }),
  write(study, { b, table }) {
    const means = meansReport(study, table, printedOf(study));
    const measure = mainMeasureOf(study);
    return {
      heading: `Do reranking and switching help ${labelOf(study, listOn(study, 'personalized'))}?`,
      paragraphs: [describeSwitching({ b, means }, measure)],
      b,
      means,
      tables: [meansTable(means, measure, false), testsTable(means, measure, false)],
      scores: table,
    };
  },
};
