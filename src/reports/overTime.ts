import { greatest, sum, utcFormat } from 'd3';
import { meanOf } from '../core/measures/statistics';
import { formatChange, formatScore, percentFormat } from '../core/numbers';
import { hasTimes } from '../engine/data/timeline';
import { isPersonal } from '../engine/models/listIds';
import { mainMeasureOf } from '../engine/protocols/protocolOf';
import { overTime, type Period } from '../engine/scores/overTime';
import { policyLabel, type Policy } from '../engine/scores/policy';
import { rowFor } from '../engine/scores/tables';
import { isPairs } from '../engine/study';
import { lineFigure, type Series } from '../figures/LineChart';
import { advises, text, type Section } from './section';
import { formatDay } from './wording';

/** A policy's mean at each cut, and that as a gain over the baseline's. */
interface Track {
  policy: Policy;
  label: string;
  means: number[];
  gains: number[];
}

/** Of the personal models only the best is drawn. The numbers have them all. */
function linesOf(lines: Track[], baseline: string): Series[] {
  const isModel = ({ policy }: Track) => policy.kind === 'plain' && isPersonal(policy.model);
  const best = greatest(lines.filter(isModel), ({ gains }) => sum(gains));
  return lines
    .filter((line) => line === best || !isModel(line))
    .map((line) => {
      const { label: name, gains: values, policy } = line;
      if (line === best) return { name, values, tone: 'personalized', dash: 'dashed' };
      if (policy.kind === 'auto') return { name, values, tone: 'accent', bold: true };
      return {
        name,
        values,
        tone: 'popular',
        bold: name === baseline,
        dash: name === baseline ? 'solid' : 'dotted',
      };
    });
}

const atCuts = (count: number, all: number) =>
  count === all ? `all ${all} cuts` : `${count} of ${all} cuts`;

/** Whether the comparison comes out the same at successive cuts. */
export const overTimeSection: Section<Period[]> = {
  id: 'over-time',
  title: 'Does it hold over time?',
  about: 'The same comparison at four successive cuts.',
  level: 'experiment',
  applies: (study) => advises(study) && hasTimes(study.dataset) && !isPairs(study),
  numbers: overTime,
  write(study, periods) {
    const measure = mainMeasureOf(study);
    const [{ table: first }] = periods;
    const k = first.measures.indexOf(measure);
    const meansOf = (policy: Policy) =>
      periods.map(({ table }) => meanOf(rowFor(table.rows, policy)!.scores[k]));
    const [baseline, base] = [policyLabel(study, first.baseline), meansOf(first.baseline)];
    const lines = first.rows.map(({ policy }) => {
      const means = meansOf(policy);
      const gains = means.map((mean, at) => (base[at] ? mean / base[at] - 1 : 0));
      return { policy, label: policyLabel(study, policy), means, gains };
    });
    const intervals = periods.map(({ table }) => table.rows.at(-1)!.differences![k].interval);
    const [ahead, behind] = [
      intervals.filter(([low]) => low > 0).length,
      intervals.filter(([, high]) => high < 0).length,
    ];
    const { gains } = lines.at(-1)!;
    const [least, most] = [Math.min(...gains), Math.max(...gains)].map((gain) => formatChange(gain, 1));
    const finding =
      least === most && !ahead && !behind
        ? `Auto did no better and no worse than ${baseline} at any of ${periods.length} cuts.`
        : `Auto was clearly ahead of ${baseline} at ${ahead ? atCuts(ahead, periods.length) : 'no cut'}${behind ? `, and clearly behind at ${behind}` : ''}. Its gain in ${measure} ran from ${least} to ${most}.`;
    const cuts = periods.map(({ cut }) => cut);
    const tickOf = utcFormat(cuts.at(-1)! - cuts[0] > 180 * 86_400 ? '%b ’%y' : '%-d %b');
    const figure = lineFigure('over-time', `Gain over ${baseline} at each cut`, {
      at: cuts,
      lines: linesOf(lines, baseline),
      x: { title: 'Cut', ticks: cuts, categorical: true, format: (cut) => tickOf(new Date(1000 * cut)) },
      y: { format: percentFormat('+.0%') },
      points: true,
    });
    const inText = {
      columns: [measure, ...cuts.map(formatDay)],
      rows: lines.map(({ label, means }) => [label, ...means.map(formatScore)]),
    };
    return {
      blocks: [
        text(finding, 'lede'),
        text(
          'Each cut is scored on the tenth of the events that follows it. The rival models are tuned before the first cut, and all else is fitted and chosen afresh before each. “Clearly” means by the 95 % interval.',
          'aside',
        ),
        { kind: 'figure', ...figure, inText },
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
