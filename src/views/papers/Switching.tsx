import { memo, use, useMemo, type ReactNode } from 'react';
import type { Measure } from '../../core/measures/measures';
import { meanOf } from '../../core/measures/statistics';
import { policyScores, trackOptima } from '../../core/policies/optima';
import { ruleNames, rules, sides } from '../../core/portfolio/switch';
import { plainPolicy } from '../../engine/policies/plain';
import { policyId, policyLabel, type Policy } from '../../engine/policies/policy';
import { rerankPolicy } from '../../engine/policies/rerank';
import { byLength } from '../../engine/protocolOf';
import { all } from '../../engine/runtime/task';
import { labelOf, listOn, whyNoValidation, type Study } from '../../engine/study';
import { curveGrid, curves } from '../../engine/tasks/curves';
import { switchPortfolios } from '../../engine/tasks/portfolios';
import type { Cohort } from '../../engine/tasks/scores';
import { findRow } from '../../engine/tasks/tables';
import { optPolicies, optPolicy } from '../../engine/tasks/zhangTable';
import type { Line } from '../../figures/LineChart';
import { protocolCaveats } from '../../reports/remarks';
import type { MeansReport } from '../../reports/scoreTables';
import { describeSwitching, zhangSection } from '../../reports/zhang';
import { fresh, useTask } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { CheckField } from '../shared/fields';
import { LineFigure, ruleLine } from '../shared/LineFigure';
import { Stale } from '../shared/stale';
import { WhenReady } from '../shared/Waiting';
import { mostLiveUsers, useRiskAversion, useAnalysis } from '../shared/analysis';
import { useMeasure } from '../results/choices';
import { MeansTable } from '../results/MeansTable';
import { PerUserExport } from '../results/PerUserExport';

const portfoliosByLength = (study: Study) =>
  all(byLength(study).map(({ n }) => switchPortfolios(study, 'test', n)));
const tableAt = (study: Study, b: number) => zhangSection.numbers(study, { b });

/** While the table is at another b than the slider, the Opt rows' means at the slider's. */
function useMeansAhead(tableB: number | undefined, { users }: Cohort) {
  const { study, heldOut } = useAnalysis();
  const { b } = useRiskAversion();
  const solved = fresh(useTask(portfoliosByLength, study)).value;
  const trackers = useMemo(
    () =>
      solved && users.length <= mostLiveUsers
        ? byLength(study).map(({ measures }, k) => trackOptima(solved[k], { heldOut, measures }))
        : [],
    [study, solved, heldOut, users],
  );
  if (tableB === undefined || tableB === b) return undefined;
  const optima = trackers.map((optimaAt) => optimaAt(b));
  const names = new Map(optPolicies.map((name) => [policyId(optPolicy(name, tableB)), name]));
  const scratch = new Float64Array(users.length);
  return (policy: Policy, measure: Measure) => {
    const [name, found] = [
      names.get(policyId(policy)),
      optima.find(({ measures }) => measures.includes(measure)),
    ];
    return name && found && meanOf(policyScores(found, name, measure, users, scratch));
  };
}

/** Zhang et al.'s Tables 1 and 3 and Figure 6, on the open data. */
export function Switching({ cohort, children }: { cohort: Cohort; children: ReactNode }) {
  const { study } = useAnalysis();
  const { settledB } = useRiskAversion();
  const measure = useMeasure(study);
  const stale = use(Stale);
  const { value, args, error } = useTask(tableAt, study, settledB);
  const numbers = args?.[0] === study ? value : undefined;
  const report = useMemo(() => numbers && zhangSection.write(study, numbers), [study, numbers]);
  const ahead = useMeansAhead(report?.b, cohort);
  const obstacle = whyNoValidation(study);
  return (
    <section className="stack" aria-label="Reranking and switching">
      <h2>Do reranking and switching help {labelOf(study, listOn(study, 'personalized'))}?</h2>
      <WhenReady outcome={{ value: report, error, stale: false }}>
        {(shown) => (
          <Stale value={stale || Boolean(ahead)}>
            <p className="lede" aria-busy={Boolean(ahead)}>
              {describeSwitching(shown, measure)}
            </p>
            <MeansTable study={study} name="switching" report={shown.means} ahead={ahead} />
            <p className="aside">
              Greedy and Opt rerank a list by reward μ and risk σ. The other rows switch between the two Opt
              lists by a rule: {ruleNames.map((name) => `${name} ${rules[name].summary}`).join('; ')}.
            </p>
            <PerUserExport study={study} name="switching" table={shown.scores} cohort={cohort} />
          </Stale>
        )}
      </WhenReady>
      {obstacle ? (
        <p className="aside">The “-A” rows need validation data. {obstacle}</p>
      ) : (
        <CheckField checked={study.settings.adaptive} onChange={(adaptive) => setSettings({ adaptive })}>
          Add the “-A” rows: each user’s own b, by five-fold cross-validation
        </CheckField>
      )}
      {protocolCaveats(study).map((text) => (
        <p key={text} className="well">
          {text}
        </p>
      ))}
      {children}
      {report && <Curves means={report.means} measure={measure} />}
    </section>
  );
}

const Curves = memo(function Curves({ means, measure }: { means: MeansReport; measure: Measure }) {
  const { study, portfolios: solved } = useAnalysis();
  const { b } = useRiskAversion();
  const rule = useView((view) => view.settings.rule);
  const outcome = useTask(curves, study, measure, solved.middleB);
  const at = curveGrid(solved.middleB);
  function level(policy: Policy, look: Omit<Line, 'name' | 'values'>): Line[] {
    const row = findRow(means.rows, policy);
    return row
      ? [{ name: row.label, ...look, values: at.map(() => row.cells[means.measures.indexOf(measure)].mean) }]
      : [];
  }
  const common = {
    at,
    cursor: b,
    x: { title: 'Risk aversion b', log: true },
    y: { title: measure },
    height: 19,
  };
  return (
    <WhenReady outcome={fresh(outcome)}>
      {({ opt, greedy }) => (
        <div className="side-by-side">
          {sides.map((side) => (
            <LineFigure
              key={side}
              id={`reranking-${side}`}
              title={`Reranking ${labelOf(study, listOn(study, side))}`}
              {...common}
              lines={[
                ...level(plainPolicy(listOn(study, side)), { tone: 'muted' }),
                ...level(optPolicy(side, 'adaptive'), { tone: 'muted', dash: 'dotted' }),
                {
                  name: policyLabel(study, rerankPolicy('Greedy', side, { b })),
                  tone: side,
                  dash: 'dashed',
                  values: greedy[side],
                },
                {
                  name: policyLabel(study, optPolicy(side, b)),
                  tone: side,
                  bold: true,
                  values: opt[optPolicies.indexOf(side)],
                },
              ]}
            />
          ))}
          <LineFigure
            id="switching"
            title="Switching"
            {...common}
            lines={[
              ...level(plainPolicy(listOn(study, 'personalized')), { tone: 'personalized' }),
              ...ruleNames.map((name) => ({
                ...ruleLine(name, rule),
                values: opt[optPolicies.indexOf(name)],
              })),
            ]}
          />
        </div>
      )}
    </WhenReady>
  );
});
