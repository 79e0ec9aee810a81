import { format } from 'd3';
import { memo, useMemo } from 'react';
import { scoredUsers } from '../../core/measures/measures';
import { meanOf } from '../../core/measures/statistics';
import { policyScores } from '../../core/policies/optima';
import { ruleNames } from '../../core/portfolio/switch';
import { policyLabel } from '../../engine/policies/policy';
import { choicesAlongB, curveGrid, plainScores } from '../../engine/tasks/curves';
import { optPolicies, optPolicy } from '../../engine/tasks/zhangTable';
import { listName, sideNames } from '../../engine/wording';
import { WinTieLoss } from '../../figures/population/WinTieLoss';
import { formatChange, formatCount, formatScore } from '../../io/write/numbers';
import { useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { LineFigure, ruleLine } from '../shared/LineFigure';
import { PageFigure } from '../shared/PageFigure';
import { WhenReady } from '../shared/Waiting';
import { useRiskAversion, useWorkbench } from '../shared/workbench';
import { outcomeOf, type Population } from './usePopulation';

/** Who wins, for the lists as their models rank them and as Opt reranks them. */
export const Wins = memo(function Wins({ population }: { population: Population }) {
  const { study, heldOut } = useWorkbench();
  const { optima, selected, scored, won } = population;
  const plain = useTask(plainScores, study, optima.measures);
  const everyone = useMemo(() => scoredUsers(heldOut), [heldOut]);
  function count(outcomes: Iterable<number>) {
    const counts = [0, 0, 0];
    for (const outcome of outcomes) if (outcome >= 0) counts[outcome]++;
    return counts;
  }
  const base = plain.stale ? undefined : plain.value;
  const rows = [
    ...(base ? optima.measures : []).map((label, k) => ({
      label,
      counts: count(
        everyone.map((user, at) =>
          selected[user] ? outcomeOf(base!.personalized[k][at], base!.popular[k][at]) : -1,
        ),
      ),
    })),
    ...optima.measures.flatMap((measure, k) => {
      const counts = count(
        scored.map((user) => outcomeOf(optima.scores.personalized[k][user], optima.scores.popular[k][user])),
      );
      // Reranking cannot change the precision of a whole list.
      return measure.startsWith('P@') ? [] : [{ label: `${measure}, Opt`, counts }];
    }),
  ];
  return (
    <PageFigure
      id="win-tie-loss"
      title="Which list wins"
      heading={
        <h3>
          Which list wins <span className="aside">{formatCount(scored.length)} scored users</span>
        </h3>
      }
      height={16}
      draw={(frame) => <WinTieLoss frame={frame} rows={rows} won={won} />}
      data={() => ({
        columns: ['Measure', won[0], 'Tie', won[1]],
        rows: rows.map(({ label, counts }) => [label, ...counts]),
      })}
    />
  );
});

export function Choices({ selected }: { selected: Uint8Array }) {
  const { study, portfolios } = useWorkbench();
  const { b } = useRiskAversion();
  const rule = useView((view) => view.settings.rule);
  const outcome = useTask(choicesAlongB, study, portfolios.middleB);
  const { value } = outcome;
  const lines = useMemo(() => {
    const users = Int32Array.from(selected.keys()).filter((user) => selected[user]);
    const share = (takesPopular: Uint8Array) =>
      1 - users.reduce((sum, user) => sum + takesPopular[user], 0) / (users.length || 1);
    return ruleNames.map((name) => ({
      ...ruleLine(name, rule),
      values: value?.map((choices) => share(choices[name])) ?? [],
    }));
  }, [value, selected, rule]);
  return (
    <WhenReady outcome={outcome}>
      {() => (
        <LineFigure
          id="choices-along-b"
          title="Choices along b"
          height={16}
          at={curveGrid(portfolios.middleB)}
          lines={lines}
          x={{ title: 'Risk aversion b', log: true }}
          y={{
            title: `Users given ${listName(sideNames(study), 'personalized')}`,
            domain: [-0.02, 1.02],
            format: format('.0%'),
          }}
          cursor={b}
        />
      )}
    </WhenReady>
  );
}

export function Means({ population: { optima, measure, scored } }: { population: Population }) {
  const { study } = useWorkbench();
  const { b } = useRiskAversion();
  const means = optPolicies.map((policy) => meanOf(policyScores(optima, policy, measure, scored)));
  return (
    <table className="numbers means">
      <caption>
        <h3>
          Mean {measure} <span className="aside">of these users</span>
        </h3>
      </caption>
      <tbody>
        {optPolicies.map((policy, k) => (
          <tr key={policy}>
            <th scope="row">
              {policyLabel(study, optPolicy(policy, b))}{' '}
              {policy === 'Golden' && <span className="aside">upper bound</span>}
            </th>
            <td>{scored.length ? formatScore(means[k]) : '–'}</td>
            <td className="aside">
              {k > 0 && scored.length > 0 && formatChange(means[k] - means[0], means[0])}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
