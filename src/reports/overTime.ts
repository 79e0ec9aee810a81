import { meanOf } from '../core/measures/statistics';
import { formatDay } from './caption';
import { autoPolicy } from '../engine/policies/auto';
import { policyLabel, type Policy } from '../engine/policies/policy';
import { mainMeasureOf } from '../engine/protocolOf';
import { overTime, type Period } from '../engine/tasks/overTime';
import { findRow } from '../engine/tasks/tables';
import { formatChange, formatScore } from '../io/write/numbers';
import type { Section, SectionReport } from './section';

export interface OverTimeReport extends SectionReport {
  cuts: number[];
  baseline: string;
  /** Each policy's mean at each cut, and that as a gain over the baseline's. */
  lines: { policy: Policy; label: string; means: number[]; gains: number[] }[];
}

const atCuts = (count: number, all: number) =>
  count === all ? `all ${all} cuts` : `${count} of ${all} cuts`;

/** Whether the comparison comes out the same at successive cuts. */
export const overTimeSection: Section<Period[], OverTimeReport> = {
  numbers: overTime,
  write(study, periods) {
    const measure = mainMeasureOf(study);
    const [{ table: first }] = periods;
    const k = first.measures.indexOf(measure);
    const meansOf = (policy: Policy) =>
      periods.map(({ table }) => meanOf(findRow(table.rows, policy)!.scores[k]));
    const [baseline, base] = [policyLabel(study, first.baseline), meansOf(first.baseline)];
    const lines = first.rows.map(({ policy }) => {
      const means = meansOf(policy);
      const gains = means.map((mean, at) => (base[at] ? mean / base[at] - 1 : 0));
      return { policy, label: policyLabel(study, policy), means, gains };
    });
    const intervals = periods.map(({ table }) => findRow(table.rows, autoPolicy)!.differences![k].interval);
    const [ahead, behind] = [
      intervals.filter(([low]) => low > 0).length,
      intervals.filter(([, high]) => high < 0).length,
    ];
    const { gains } = findRow(lines, autoPolicy)!;
    const [least, most] = [Math.min(...gains), Math.max(...gains)].map((gain) => formatChange(gain, 1));
    const finding =
      least === most && !ahead && !behind
        ? `Auto did no better and no worse than ${baseline} at any of ${periods.length} cuts.`
        : `Auto was clearly ahead of ${baseline} at ${ahead ? atCuts(ahead, periods.length) : 'no cut'}${behind ? `, and clearly behind at ${behind}` : ''}. Its gain in ${measure} ran from ${least} to ${most}.`;
    const cuts = periods.map(({ cut }) => cut);
    return {
      heading: 'Does it hold over time?',
      paragraphs: [
        finding,
        'Each cut is scored on the tenth of the events that follows it. The personal models are tuned before the first cut, and all else is fitted and chosen afresh before each. “Clearly” means by the 95 % interval.',
      ],
      cuts,
      baseline,
      lines,
      tables: [
        {
          columns: [measure, ...cuts.map(formatDay)],
          rows: lines.map(({ label, means }) => [label, ...means.map(formatScore)]),
        },
      ],
      json: {
        overTime: cuts.map((cut, at) => ({
          cut,
          measure,
          rows: Object.fromEntries(lines.map(({ label, means }) => [label, means[at]])),
        })),
      },
    };
  },
};
