import { memo, use, useMemo, type ComponentProps } from 'react';
import type { Measure } from '../../core/measures/measures';
import { ruleNames, rules } from '../../core/portfolio/switch';
import { labelOf, listOn, whyNoValidation } from '../../engine/models/listIds';
import { curveGrid, curves, optAlong } from '../../engine/papers/zhang/curves';
import { optPolicies, optPolicy } from '../../engine/papers/zhang/table';
import { byLength } from '../../engine/protocols/protocolOf';
import { all } from '../../engine/runtime/task';
import { policyId, type Policy } from '../../engine/scores/policy';
import type { Cohort } from '../../engine/scores/scores';
import type { Study } from '../../engine/study';
import { protocolCaveats } from '../../reports/remarks';
import { describeCohort, type MeansReport } from '../../reports/scoreTables';
import { describeSwitching, zhangSection } from '../../reports/zhang';
import { switchingCurves } from '../../reports/zhangExperiments';
import { fresh, useTask } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { Blocks } from '../results/Blocks';
import { useMeasure } from '../results/choices';
import { Footnotes } from '../results/Footnotes';
import { MeansTable } from '../results/MeansTable';
import { mostLiveUsers, useAnalysis, usePlan, useSettledB, useSlowTask } from '../shared/analysis';
import { CheckField } from '../shared/controls/fields';
import { sliderStops } from '../shared/controls/RiskSlider';
import { LineFigure } from '../shared/figure/LineFigure';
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
export function Switching({ cohort }: { cohort: Cohort }) {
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
      <p className="aside">{describeCohort(cohort)}</p>
      <Footnotes study={study} lists={[listOn(study, 'personalized')]} />
      {report && <Curves means={report.means} measure={measure} />}
    </section>
  );
}

const Curves = memo(function Curves({ means, measure }: { means: MeansReport; measure: Measure }) {
  const { study, proposedB } = useAnalysis();
  const b = useSettledB();
  const rule = useView((view) => view.settings.rule);
  const { value, ...outcome } = fresh(useTask(curves, study, measure, proposedB));
  const charts = value && switchingCurves(study, means, value, { b, rule, measure });
  const axes = {
    at: curveGrid(proposedB),
    x: { title: 'Risk aversion b', log: true },
    y: { title: measure },
  };
  return (
    <WhenReady outcome={{ ...outcome, value: charts }}>
      {(shown) => (
        <div className="side-by-side">
          {shown.map((chart) => (
            <AlongB key={chart.id} {...axes} {...chart} />
          ))}
        </div>
      )}
    </WhenReady>
  );
});

/** Only its cursor follows a drag. */
function AlongB(props: ComponentProps<typeof LineFigure>) {
  return <LineFigure {...props} height={19} cursor={usePlan().b} />;
}
