import { leastForecasts, type ChanceRecord } from '../../core/learned/chance';
import type { Study } from '../../engine/study';
import { verdictCheck } from '../../engine/tasks/verdictCheck';
import { verdictSection } from '../../reports/verdictCheck';
import { useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { LineFigure } from '../shared/LineFigure';
import { WhenReady } from '../shared/Waiting';
import { percentFormat } from '../../io/write/numbers';

/** Explore's verdicts and chances, against what happened. */
export function VerdictCheck({ study }: { study: Study }) {
  const b = useView((view) => view.settings.b);
  return (
    <WhenReady outcome={useTask(verdictCheck, study, b)}>
      {(check, [checked]) => (
        <div className="stack calibration">
          {verdictSection.write(checked, check).paragraphs.map((text) => (
            <p key={text}>{text}</p>
          ))}
          {check.chance && check.chance.users >= leastForecasts && <Fifths {...check.chance} />}
        </div>
      )}
    </WhenReady>
  );
}

function Fifths({ fifths }: ChanceRecord) {
  const at = fifths.map(({ predicted }) => predicted);
  const axis = { format: percentFormat('.0%') };
  return (
    <LineFigure
      id="chance"
      ignoresSliders
      title="The chance against what happened"
      note="by fifths of the users"
      at={at}
      lines={[
        { name: 'Foretold', tone: 'faint', dash: 'dashed', values: at },
        {
          name: 'Happened',
          tone: 'personalized',
          bold: true,
          values: fifths.map(({ observed }) => observed),
        },
      ]}
      x={{ title: 'Chance that the personalized list has more hits', ...axis }}
      y={{ title: 'Users for whom it had', ...axis }}
      points
    />
  );
}
