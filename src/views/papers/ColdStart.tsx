import { groups } from 'd3';
import { memo } from 'react';
import { autoPolicy } from '../../engine/policies/auto';
import { blendPolicy } from '../../engine/policies/blend';
import { plainPolicy } from '../../engine/policies/plain';
import { policyLabel, type Policy } from '../../engine/policies/policy';
import { isPersonal, popularModel, standardModels } from '../../engine/study';
import { findRow } from '../../engine/tasks/tables';
import { optPolicy } from '../../engine/tasks/zhangTable';
import { coldStart, historySteps } from '../../engine/tasks/experiments';
import { counted } from '../../io/write/numbers';
import { rowNoun } from '../../reports/wording';
import type { Line } from '../../figures/LineChart';
import { useView } from '../../state/view';
import { LineFigure } from '../shared/LineFigure';
import { WhenReady } from '../shared/Waiting';
import { useSettledB, useSlowTask, useAnalysis } from '../shared/analysis';
import { Fold } from '../shared/Fold';
import { useColumn } from './useColumn';
import { fresh } from '../../state/useTask';

export const ColdStart = memo(function ColdStart() {
  const noun = rowNoun(useAnalysis().study.dataset);
  return (
    <Fold
      id="cold-start"
      title="What if histories are cut short?"
      about={`The same half of the users keeps only a few ${noun}s, every built-in model is trained again, and those users are scored. This takes ${historySteps.length} times as long as the first table.`}
    >
      <ColdStartCurves noun={noun} />
    </Fold>
  );
});

const dashes = [undefined, 'dashed', 'long', 'dotted'] as const;

function lookOf(policy: Policy, place: number): Omit<Line, 'name' | 'values'> {
  if (policy.kind === 'plain')
    return place ? { tone: 'personalized', dash: dashes[(place - 1) % 4] } : { tone: 'popular', bold: true };
  if (policy.kind === 'blend') return { tone: 'accent', bold: true };
  return policy.kind === 'auto' ? { tone: 'text', dash: 'dashed' } : { tone: 'muted' };
}

function ColdStartCurves({ noun }: { noun: string }) {
  const { measure, column, valueOf } = useColumn();
  const rule = useView((view) => view.settings.rule);
  const outcome = useSlowTask(coldStart, useSettledB());
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(runs, [study, b]) => {
        const policies = [
          plainPolicy(popularModel(study)),
          ...standardModels(study).filter(isPersonal).map(plainPolicy),
          optPolicy(rule, b),
          blendPolicy(),
          autoPolicy,
        ];
        const lines = policies.map((policy, k) => ({
          ...lookOf(policy, k),
          policy,
          name: policyLabel(study, policy),
          values: runs.map(({ rows }) => valueOf(rows, policy)),
        }));
        const paysFrom = ({ policy }: { policy: Policy }) =>
          1 + runs.findLastIndex(({ rows }) => !findRow(rows, policy)!.ahead[column]);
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
            <LineFigure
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
