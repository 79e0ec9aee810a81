import { memo, useMemo, type ReactNode } from 'react';
import type { Measure } from '../../core/measures/measures';
import { censusTaker, policyScores } from '../../core/policies/census';
import { ruleNames, sides } from '../../core/portfolio/switch';
import { describeSwitching } from '../../engine/findings';
import { printedZhang, zhangCaveat } from '../../engine/printedZhang';
import { all } from '../../engine/runtime/task';
import { labelOf, type Study } from '../../engine/study';
import { contest } from '../../engine/tasks/contests';
import { curveGrid, curves } from '../../engine/tasks/curves';
import {
  greedyName,
  heatsOf,
  meanOf,
  modelOn,
  optName,
  whyNoValidation,
  zhangTable,
  type Cohort,
  type Row,
  type Table,
} from '../../engine/tasks/tables';
import type { Line } from '../../figures/LineChart';
import { fresh, useTask } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { CheckField } from '../shared/fields';
import { LinePlate, ruleLine } from '../shared/LinePlate';
import { WhenReady } from '../shared/Waiting';
import { mostLiveUsers, useRiskAversion, useWorkbench } from '../shared/workbench';
import { useMeasure } from './choices';
import { MeansTable } from './MeansTable';
import { PerUserExport } from './PerUserExport';

const heatContests = (study: Study) => all(heatsOf(study).map(({ n }) => contest(study, 'test', n)));

/** While the table is behind b, the Opt rows' means at b. */
function useMeansAhead(behind: boolean, { users }: Cohort) {
  const { study, heldOut } = useWorkbench();
  const { b } = useRiskAversion();
  const { value: contests, stale } = useTask(heatContests, study);
  const takers = useMemo(
    () =>
      contests && !stale && users.length <= mostLiveUsers
        ? heatsOf(study).map(({ measures }, k) => censusTaker(contests[k], heldOut, measures))
        : [],
    [study, contests, stale, heldOut, users],
  );
  if (!behind) return undefined;
  const censuses = takers.map((censusAt) => censusAt(b));
  const scratch = new Float64Array(users.length);
  return ({ policy }: Row, measure: Measure) => {
    const census = censuses.find(({ measures }) => measures.includes(measure));
    return policy && census && meanOf(policyScores(census, policy, measure, users, scratch));
  };
}

/** Zhang et al.'s Tables 1 and 3 and Figure 6, on the open data. */
export function Switching({ cohort, children }: { cohort: Cohort; children: ReactNode }) {
  const { study } = useWorkbench();
  const { b, settledB } = useRiskAversion();
  const measure = useMeasure();
  const outcome = useTask(zhangTable, study, settledB);
  const current = outcome.args?.[0] === study;
  const ahead = useMeansAhead(current && outcome.args?.[1] !== b, cohort);
  const obstacle = whyNoValidation(study);
  return (
    <section className="stack" aria-label="Reranking and switching">
      <h2>Do reranking and switching help {labelOf(study.settings.model)}?</h2>
      <WhenReady outcome={current ? { ...outcome, stale: false } : { ...outcome, value: undefined }}>
        {(table) => (
          <>
            <p className="lede" aria-busy={Boolean(ahead)}>
              {describeSwitching(study, table, measure)}
            </p>
            <MeansTable name="switching" table={table} printed={printedZhang(study)} ahead={ahead} />
            <PerUserExport name="switching" table={table} cohort={cohort} />
          </>
        )}
      </WhenReady>
      {obstacle ? (
        <p className="aside">The “-A” rows need validation data. {obstacle}</p>
      ) : (
        <CheckField checked={study.settings.adaptive} onChange={(adaptive) => setSettings({ adaptive })}>
          Add the “-A” rows: each user’s own b, by five-fold cross-validation
        </CheckField>
      )}
      {study.settings.preset === 'zhang' && <p className="well">{zhangCaveat}</p>}
      {children}
      {current && outcome.value && <Curves table={outcome.value} measure={measure} />}
    </section>
  );
}

const Curves = memo(function Curves({ table, measure }: { table: Table; measure: Measure }) {
  const { study, contest: solved } = useWorkbench();
  const { b } = useRiskAversion();
  const rule = useView((view) => view.settings.rule);
  const outcome = useTask(curves, study, measure, solved.middleB);
  const at = curveGrid(solved.middleB);
  const levels = useMemo(
    () =>
      new Map(table.rows.map(({ name, scores }) => [name, meanOf(scores[table.measures.indexOf(measure)])])),
    [table, measure],
  );
  const level = (name: string, look: Omit<Line, 'name' | 'values'>) =>
    levels.has(name) ? [{ name, ...look, values: at.map(() => levels.get(name)!) }] : [];
  const common = {
    at,
    cursor: b,
    x: { title: 'Risk aversion b', log: true },
    y: { title: measure },
    height: 19,
  };
  return (
    <WhenReady outcome={fresh(outcome)}>
      {(values) => (
        <div className="side-by-side">
          {sides.map((side) => (
            <LinePlate
              key={side}
              id={`reranking-${side}`}
              title={`Reranking ${labelOf(modelOn(study, side))}`}
              {...common}
              lines={[
                ...level(labelOf(modelOn(study, side)), { tone: 'muted' }),
                ...level(`${optName(study, side)}-A`, { tone: 'muted', dash: 'dotted' }),
                {
                  name: greedyName(study, side),
                  tone: side,
                  dash: 'dashed',
                  values: values.get(greedyName(study, side))!,
                },
                {
                  name: optName(study, side),
                  tone: side,
                  bold: true,
                  values: values.get(optName(study, side))!,
                },
              ]}
            />
          ))}
          <LinePlate
            id="switching"
            title="Switching"
            {...common}
            lines={[
              ...level(table.baseline, { tone: 'personalized' }),
              ...ruleNames.map((name) => ({
                ...ruleLine(name, rule),
                values: values.get(optName(study, name))!,
              })),
            ]}
          />
        </div>
      )}
    </WhenReady>
  );
});
