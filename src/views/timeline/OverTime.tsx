import { greatest, sum, utcFormat } from 'd3';
import { isPersonal, type Study } from '../../engine/study';
import { overTime } from '../../engine/tasks/overTime';
import type { Line } from '../../figures/LineChart';
import { overTimeSection, type OverTimeReport } from '../../reports/overTime';
import { fresh, useTask } from '../../state/useTask';
import { LineFigure } from '../shared/LineFigure';
import { WhenReady } from '../shared/Waiting';
import { percentFormat } from '../../io/write/numbers';

/** Of the personal models only the best is drawn. The numbers have them all. */
function linesOf({ lines, baseline }: OverTimeReport): Line[] {
  const isModel = ({ policy }: (typeof lines)[number]) => policy.kind === 'plain' && isPersonal(policy.model);
  const best = greatest(lines.filter(isModel), ({ gains }) => sum(gains));
  return lines
    .filter((line) => line === best || !isModel(line))
    .map((line) => {
      const { label: name, gains: values, policy } = line;
      if (line === best) return { name, values, tone: 'personalized', dash: 'dashed' };
      if (policy.kind === 'plain')
        return {
          name,
          values,
          tone: 'popular',
          bold: name === baseline,
          dash: name === baseline ? 'solid' : 'dotted',
        };
      return policy.kind === 'auto'
        ? { name, values, tone: 'personalized', bold: true }
        : { name, values, tone: 'accent', dash: 'long' };
    });
}

/** The comparison at successive cuts, as one chart. */
export function OverTime({ study }: { study: Study }) {
  return (
    <WhenReady outcome={fresh(useTask(overTime, study))}>
      {(periods) => {
        const report = overTimeSection.write(study, periods);
        const {
          paragraphs: [finding, method],
          cuts,
          baseline,
        } = report;
        const tickOf = utcFormat(cuts.at(-1)! - cuts[0] > 180 * 86_400 ? '%b ’%y' : '%-d %b');
        return (
          <>
            <p className="lede">{finding}</p>
            <LineFigure
              id="over-time"
              title={`Gain over ${baseline} at each cut`}
              ignoresSliders
              at={cuts}
              lines={linesOf(report)}
              x={{
                title: 'Cut',
                ticks: cuts,
                categorical: true,
                format: (cut) => tickOf(new Date(1000 * cut)),
              }}
              y={{ format: percentFormat('+.0%') }}
              points
            />
            <p className="aside">{method}</p>
          </>
        );
      }}
    </WhenReady>
  );
}
