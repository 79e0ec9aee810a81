import { groups } from 'd3';
import { memo } from 'react';
import { coldStart, historySteps } from '../../../engine/tasks/experiments';
import { counted, rowNoun } from '../../../engine/wording';
import type { Line } from '../../../figures/LineChart';
import { useView } from '../../../state/view';
import { LinePlate } from '../../shared/LinePlate';
import { WhenReady } from '../../shared/Waiting';
import { useSettledB, useSlowTask, useWorkbench } from '../../shared/workbench';
import { Experiment, useColumn } from './Experiment';
import { fresh } from '../../../state/useTask';

export const ColdStart = memo(function ColdStart() {
  const noun = rowNoun(useWorkbench().study.dataset);
  return (
    <Experiment
      id="cold-start"
      title="How much must be known before personalizing pays?"
      about={`The same half of the users keeps only a few ${noun}s, every built-in model is trained again, and those users are scored. This takes ${historySteps.length} times as long as the first table.`}
    >
      <ColdStartCurves noun={noun} />
    </Experiment>
  );
});

function ColdStartCurves({ noun }: { noun: string }) {
  const { measure, column, valueOf } = useColumn();
  const rule = useView((view) => view.settings.rule);
  const outcome = useSlowTask(coldStart, useSettledB());
  const looks: Omit<Line, 'values'>[] = [
    { name: 'POP', tone: 'popular', bold: true },
    { name: 'BPR', tone: 'personalized' },
    { name: 'EASE', tone: 'personalized', dash: 'dashed' },
    { name: 'iALS', tone: 'personalized', dash: 'long' },
    { name: 'ItemKNN', tone: 'personalized', dash: 'dotted' },
    { name: `Opt-${rule}`, tone: 'muted' },
    { name: 'Blend', tone: 'accent', bold: true },
    { name: 'Auto', tone: 'text', dash: 'dashed' },
  ];
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(runs) => {
        const lines = looks.map((look) => ({
          ...look,
          values: runs.map(({ rows }) => valueOf(rows, look.name)),
        }));
        const paysFrom = ({ name }: Line) =>
          1 + runs.findLastIndex(({ rows }) => !rows.find((row) => row.name === name)!.ahead[column]);
        const steps = groups(lines.slice(1), paysFrom)
          .sort(([first], [second]) => first - second)
          .map(([step, group]) => {
            const when =
              step < runs.length ? `from ${counted(historySteps[step], noun)}` : 'at none of these lengths';
            return `${when} for ${group.map(({ name }) => name).join(', ')}`;
          });
        return (
          <>
            <p className="lede">
              Personalizing clearly beats the popular list {steps.join('; ')}.{' '}
              <span className="aside">
                Clearly means by two standard errors, over {counted(runs[0].users, 'user')}.
              </span>
            </p>
            <LinePlate
              id="cold-start"
              title="Accuracy by history length"
              at={historySteps}
              lines={lines}
              x={{ title: `Most ${noun}s kept`, log: true, ticks: historySteps }}
              y={{ title: measure }}
              height={27}
              points
            />
          </>
        );
      }}
    </WhenReady>
  );
}
