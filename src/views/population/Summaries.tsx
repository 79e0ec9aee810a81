import { memo, useMemo } from 'react';
import { noCounts } from '../../core/measures/outcomes';
import { meanOf } from '../../core/measures/statistics';
import { policyScores } from '../../core/policies/optima';
import { ruleNames, sides } from '../../core/portfolio/switch';
import { policyLabel } from '../../engine/policies/policy';
import { labelOf, listOn } from '../../engine/study';
import { choicesAlongB, curveGrid } from '../../engine/tasks/curves';
import { optPolicies, optPolicy } from '../../engine/tasks/zhangTable';
import { listName, sideNames } from '../../reports/wording';
import { stacked, WinTieLoss } from '../../figures/population/WinTieLoss';
import { formatChange, formatCount, formatScore, percentFormat } from '../../io/write/numbers';
import { comparesRules } from '../../reports/verdict';
import { useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { LineFigure, ruleLine } from '../shared/LineFigure';
import { PageFigure } from '../shared/PageFigure';
import { WhenReady } from '../shared/Waiting';
import { useAnalysis } from '../shared/analysis';
import { filters } from './filters';
import type { Population } from './usePopulation';

/** Who wins on each measure, for the lists as their models rank them. */
export const Wins = memo(function Wins({ population }: { population: Population }) {
  const { scored, outcomesBy, outcomeNames } = population;
  const kind = filters.use().case;
  const rows = [...outcomesBy].map(([label, outcomes]) => {
    const counts = noCounts();
    for (const user of scored) counts[outcomes[user]]++;
    return { label, counts };
  });
  return (
    <PageFigure
      id="win-tie-loss"
      title="Which list wins"
      heading={
        <h3>
          Which list wins <span className="aside">{formatCount(scored.length)} scored users</span>
        </h3>
      }
      ignoresSliders={kind === 'all'}
      height={Math.max(12, 3 + 2.2 * rows.length)}
      draw={(frame) => <WinTieLoss frame={frame} rows={rows} outcomeNames={outcomeNames} />}
      data={() => ({
        columns: ['Measure', ...stacked.map((outcome) => outcomeNames[outcome])],
        rows: rows.map(({ label, counts }) => [label, ...stacked.map((outcome) => counts[outcome])]),
      })}
    />
  );
});

export function Choices({ population: { selected, b } }: { population: Population }) {
  const { study, portfolios } = useAnalysis();
  const rule = useView((view) => view.settings.rule);
  const outcome = useTask(choicesAlongB, study, portfolios.middleB);
  const { value } = outcome;
  const lines = useMemo(() => {
    const users = Int32Array.from(selected.keys()).filter((user) => selected[user]);
    const share = (takesPopular: Uint8Array) =>
      1 - users.reduce((sum, user) => sum + takesPopular[user], 0) / (users.length || 1);
    const compared = comparesRules(study);
    return (compared ? ruleNames : [rule]).map((name) => ({
      ...ruleLine(name, rule),
      ...(!compared && { name: 'Verdict', dash: undefined }),
      values: value?.map((choices) => share(choices[name])) ?? [],
    }));
  }, [value, selected, rule, study]);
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
            format: percentFormat('.0%'),
          }}
          cursor={b}
        />
      )}
    </WhenReady>
  );
}

/** The plain lists, and the lists that the verdict picks. Zhang et al.'s method brings its own rows. */
export function Means({ population: { b, optima, measure, scores, scored } }: { population: Population }) {
  const { study } = useAnalysis();
  const rule = useView((view) => view.settings.rule);
  const compared = comparesRules(study);
  const rows = [
    ...sides.map((side) => ({
      label: labelOf(study, listOn(study, side)),
      note: '',
      mean: meanOf(Float64Array.from(scored, (user) => scores[side][user])),
    })),
    ...(compared ? optPolicies : ([rule, 'Golden'] as const)).map((policy) => ({
      label: compared
        ? policyLabel(study, optPolicy(policy, b))
        : policy === rule
          ? 'The verdict’s pick'
          : 'In hindsight',
      note: policy === 'Golden' ? 'upper bound' : '',
      mean: meanOf(policyScores(optima, policy, measure, scored)),
    })),
  ];
  return (
    <table className="numbers means">
      <caption>
        <h3>
          Mean {measure} <span className="aside">of these users, against {rows[0].label}</span>
        </h3>
      </caption>
      <tbody>
        {rows.map(({ label, note, mean }, k) => (
          <tr key={k}>
            <th scope="row">
              {label} <span className="aside">{note}</span>
            </th>
            <td>{scored.length ? formatScore(mean) : '–'}</td>
            <td className="aside">
              {k > 0 && scored.length > 0 && formatChange(mean - rows[0].mean, rows[0].mean)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
