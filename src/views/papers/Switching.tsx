import { memo, use, useMemo, type ComponentProps, type ReactNode } from 'react';
import type { Measure } from '../../core/measures/measures';
import { ruleNames, rules, sides } from '../../core/portfolio/switch';
import { labelOf, listOn, whyNoValidation } from '../../engine/models/listIds';
import { curveGrid, curves, optAlong } from '../../engine/papers/zhang/curves';
import { rerankPolicy } from '../../engine/papers/zhang/policies';
import { optPolicies, optPolicy } from '../../engine/papers/zhang/table';
import { byLength } from '../../engine/protocols/protocolOf';
import { all } from '../../engine/runtime/task';
import { plainPolicy } from '../../engine/scores/plain';
import { policyId, policyLabel, type Policy } from '../../engine/scores/policy';
import type { Cohort } from '../../engine/scores/scores';
import { rowFor } from '../../engine/scores/tables';
import type { Study } from '../../engine/study';
import type { Series } from '../../figures/LineChart';
import { protocolCaveats } from '../../reports/remarks';
import type { MeansReport } from '../../reports/scoreTables';
import { describeSwitching, zhangSection } from '../../reports/zhang';
import { fresh, useTask } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { Blocks } from '../results/Blocks';
import { useMeasure } from '../results/choices';
import { MeansTable } from '../results/MeansTable';
import { mostLiveUsers, useAnalysis, usePlan, useSettledB, useSlowTask } from '../shared/analysis';
import { CheckField } from '../shared/controls/fields';
import { LineFigure, ruleLine } from '../shared/figure/LineFigure';
import { sliderStops } from '../shared/controls/RiskSlider';
import { Stale } from '../shared/stale';
import { WhenReady } from '../shared/Waiting';

const meansAlong = (study: Study, stops: number[] | undefined) =>
  stops && all(byLength(study).map(({ n, measures }) => optAlong(study, n, measures, stops)));
const tableAt = (study: Study, b: number) => zhangSection.numbers(study, { b, rule: 'Dom' });

/** While the table is at another b than the slider, the Opt rows' means at the slider's, which a worker has found beforehand. */
function useMeansAhead(tableB: number | undefined, { users }: Cohort) {
  const { study } = useAnalysis();
  const { b, range } = usePlan();
  const stops = useMemo(() => sliderStops(range), [range]);
  const wanted = tableB !== undefined && users.length <= mostLiveUsers;
  const means = fresh(useSlowTask(meansAlong, wanted ? stops : undefined)).value?.flat();
  const measures = useMemo(() => byLength(study).flatMap((part) => part.measures), [study]);
  if (tableB === undefined || tableB === b) return undefined;
  const ids = optPolicies.map((name) => policyId(optPolicy(name, tableB)));
  const stop = stops.indexOf(b);
  return (policy: Policy, measure: Measure) =>
    means?.[measures.indexOf(measure)]?.[ids.indexOf(policyId(policy))]?.[stop];
}

/** Zhang et al.'s Tables 1 and 3 and Figure 6, on the open data. */
export function Switching({ cohort, children }: { cohort: Cohort; children: ReactNode }) {
  const { study } = useAnalysis();
  const settledB = useSettledB();
  const measure = useMeasure(study);
  const stale = use(Stale);
  const { value, args, error } = useTask(tableAt, study, settledB);
  const numbers = args?.[0] === study ? value : undefined;
  const report = useMemo(() => numbers && zhangSection.write(study, numbers), [study, numbers]);
  const ahead = useMeansAhead(report?.b, cohort);
  const caveats = useMemo(() => protocolCaveats(study), [study]);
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
            <MeansTable name="switching" report={shown.means} ahead={ahead} />
            <p className="aside">
              Greedy and Opt rerank a list by reward μ and risk σ. The other rows switch between the two Opt
              lists by a rule: {ruleNames.map((name) => `${name} ${rules[name].summary}`).join('; ')}.
            </p>
            <Blocks blocks={shown.blocks.filter(({ kind }) => kind === 'downloads')} />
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
      {caveats.map((text) => (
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
  const { study, proposedB } = useAnalysis();
  const b = useSettledB();
  const rule = useView((view) => view.settings.rule);
  const outcome = useTask(curves, study, measure, proposedB);
  const at = curveGrid(proposedB);
  function level(policy: Policy, look: Omit<Series, 'name' | 'values'>): Series[] {
    const row = rowFor(means.rows, policy);
    return row
      ? [{ name: row.label, ...look, values: at.map(() => row.cells[means.measures.indexOf(measure)].mean) }]
      : [];
  }
  const common = {
    at,
    x: { title: 'Risk aversion b', log: true },
    y: { title: measure },
    height: 19,
  };
  return (
    <WhenReady outcome={fresh(outcome)}>
      {({ opt, greedy }) => (
        <div className="side-by-side">
          {sides.map((side) => (
            <AlongB
              key={side}
              id={`reranking-${side}`}
              title={`Reranking ${labelOf(study, listOn(study, side))}`}
              {...common}
              lines={[
                ...level(plainPolicy(listOn(study, side)), { tone: 'muted' }),
                ...level(optPolicy(side, 'adaptive'), { tone: 'muted', dash: 'dotted' }),
                {
                  name: policyLabel(study, rerankPolicy('Greedy', side, b)),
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
          <AlongB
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

/** Only its cursor follows a drag. */
function AlongB(props: ComponentProps<typeof LineFigure>) {
  return <LineFigure {...props} cursor={usePlan().b} />;
}
