import { groups } from 'd3';
import { memo } from 'react';
import { counted } from '../../core/numbers';
import { isPersonal, popularModel, standardModels } from '../../engine/models/listIds';
import { coldStart, historySteps } from '../../engine/papers/zhang/experiments';
import { optPolicy } from '../../engine/papers/zhang/table';
import { autoPolicy } from '../../engine/plan/auto';
import { plainPolicy } from '../../engine/scores/plain';
import { policyLabel, type Policy } from '../../engine/scores/policy';
import { rowFor } from '../../engine/scores/tables';
import { defaultSettings } from '../../engine/settings/settings';
import type { Series } from '../../figures/LineChart';
import { rowNoun } from '../../reports/wording';
import { fresh } from '../../state/useTask';
import { useView } from '../../state/view';
import { useAnalysis, useSettledB, useSlowTask } from '../shared/analysis';
import { Fold } from '../shared/controls/Fold';
import { LineFigure } from '../shared/figure/LineFigure';
import { WhenReady } from '../shared/Waiting';
import { useColumn } from './useColumn';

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

function lookOf(policy: Policy, place: number): Omit<Series, 'name' | 'values'> {
  if (policy.kind === 'plain' && policy.model === 'blend') return { tone: 'accent', bold: true };
  if (policy.kind === 'plain')
    return place ? { tone: 'personalized', dash: dashes[(place - 1) % 4] } : { tone: 'popular', bold: true };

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
          plainPolicy('blend'),
          autoPolicy(defaultSettings),
        ];
        const lines = policies.map((policy, k) => ({
          ...lookOf(policy, k),
          policy,
          name: policyLabel(study, policy),
          values: runs.map(({ rows }) => valueOf(rows, policy)),
        }));
        const paysFrom = ({ policy }: { policy: Policy }) =>
          1 + runs.findLastIndex(({ rows }) => !rowFor(rows, policy)!.ahead[column]);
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
