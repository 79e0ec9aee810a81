import type { Study } from '../../engine/study';
import { hitModel } from '../../engine/tasks/learned';
import type { Line } from '../../figures/LineChart';
import { LineFigure } from '../shared/LineFigure';
import { WhenReady } from '../shared/Waiting';
import { useTask } from '../../state/useTask';
import { percentFormat } from '../../io/write/numbers';

export function Calibration({ study }: { study: Study }) {
  const outcome = useTask(hitModel, study);
  const percent = percentFormat('.0%');
  return (
    <div className="stack calibration">
      <p className="aside">
        Candidates grouped by their predicted chance of a hit, against the share that were hits in the
        validation slice, for users whom the regression was not fitted on.
      </p>
      <WhenReady outcome={outcome}>
        {({ calibration }) => {
          if (!calibration.length) return <p>The validation data has no candidates to learn from.</p>;
          const at = calibration.map(({ predicted }) => predicted);
          const lines: Line[] = [
            { name: 'Perfect', tone: 'faint', dash: 'dashed', values: at },
            {
              name: 'Observed',
              tone: 'accent',
              bold: true,
              values: calibration.map(({ observed }) => observed),
            },
          ];
          const axis = { format: Math.max(...at) < 0.1 ? percentFormat('.1%') : percent };
          return (
            <LineFigure
              id="calibration"
              ignoresSliders
              title="Calibration"
              at={at}
              lines={lines}
              x={{ title: 'Predicted chance', ...axis }}
              y={{ title: 'Share of hits', ...axis }}
              points
            />
          );
        }}
      </WhenReady>
    </div>
  );
}
