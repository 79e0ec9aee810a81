import { memo } from 'react';
import { directionOf } from '../../core/measures/measures';
import type { OptPolicy } from '../../core/policies/optima';
import { ruleNames } from '../../core/portfolio/switch';
import { plainPolicy } from '../../engine/scores/plain';
import { optPolicy } from '../../engine/papers/zhang/table';
import { alongTraining, epochSteps } from '../../engine/papers/zhang/experiments';
import type { Series } from '../../figures/LineChart';
import { useView } from '../../state/view';
import { LineFigure, ruleLine } from '../shared/figure/LineFigure';
import { WhenReady } from '../shared/Waiting';
import { useSettledB, useSlowTask } from '../shared/analysis';
import { Fold } from '../shared/controls/Fold';
import { useColumn } from './useColumn';
import { fresh } from '../../state/useTask';
import { percentFormat } from '../../core/numbers';

export const Training = memo(function Training() {
  return (
    <Fold
      id="training"
      title="Does it depend on how well BPR is trained?"
      about="Each rule’s gain over plain BPR, as BPR is trained for longer. Above the line the method helps; below, it hurts."
    >
      <TrainingCurves />
    </Fold>
  );
});

function TrainingCurves() {
  const { measure, valueOf } = useColumn();
  const rule = useView((view) => view.settings.rule);
  const outcome = useSlowTask(alongTraining, useSettledB());
  const x = { title: 'Epochs of BPR', log: true, ticks: epochSteps };
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(runs, [, b]) => {
        const bpr = plainPolicy('bpr');
        const gains = (name: OptPolicy) =>
          runs.map(
            (rows) =>
              directionOf(measure) *
              (valueOf(rows, bpr) ? valueOf(rows, optPolicy(name, b)) / valueOf(rows, bpr) - 1 : 0),
          );
        const lines: Series[] = [
          { name: 'No switch', tone: 'personalized', values: gains('personalized') },
          ...ruleNames.map((name) => ({ ...ruleLine(name, rule), values: gains(name) })),
        ];
        return (
          <div className="side-by-side">
            <LineFigure
              id="gain-by-training"
              title="Gain by training"
              at={epochSteps}
              lines={lines}
              x={x}
              y={{
                title: `Gain in ${measure} over BPR`,
                format: percentFormat('+.0%'),
              }}
              level={0}
              points
            />
            <LineFigure
              id="bpr-by-training"
              ignoresSliders
              title="BPR itself"
              at={epochSteps}
              lines={[{ name: 'BPR', tone: 'personalized', values: runs.map((rows) => valueOf(rows, bpr)) }]}
              x={x}
              y={{ title: measure }}
              points
            />
          </div>
        );
      }}
    </WhenReady>
  );
}
