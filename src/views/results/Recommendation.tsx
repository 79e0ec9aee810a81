import type { ReactNode } from 'react';
import { describeFinding, describeMissedGain } from '../../engine/findings';
import { isPairs } from '../../engine/study';
import { blendB, finding, modelTable } from '../../engine/tasks/modelTable';
import type { Cohort } from '../../engine/tasks/tables';
import { WhenReady } from '../shared/Waiting';
import { useSettledB, useSlowTask, useWorkbench } from '../shared/workbench';
import { MeansTable } from './MeansTable';
import { PerUserExport } from './PerUserExport';
import { RecommendationsExport } from './RecommendationsExport';

/** What to serve on this data, and every model side by side. */
export function Recommendation({ cohort, children }: { cohort: Cohort; children: ReactNode }) {
  const { study } = useWorkbench();
  const b = blendB(study, useSettledB());
  const found = useSlowTask(finding);
  const table = useSlowTask(modelTable, b);
  return (
    <section className="stack" aria-label="What to serve">
      <WhenReady outcome={found}>
        {(value) => {
          const { headline, evidence } = describeFinding(value);
          return (
            <div className="stack finding">
              <h2>{headline}</h2>
              <p>
                {evidence}{' '}
                {!found.stale && !table.stale && table.value && describeMissedGain(value, table.value)}
              </p>
              <RecommendationsExport />
            </div>
          );
        }}
      </WhenReady>
      {found.value && (
        <WhenReady outcome={table}>
          {(value) => (
            <>
              <MeansTable name="models" table={value} />
              <p className="aside">
                Auto is the choice above, made without the test data.
                {!isPairs(study) && ` The Blend row is at b = ${b} on the learned estimator.`}
              </p>
              {!table.stale && <PerUserExport name="models" table={value} cohort={cohort} />}
            </>
          )}
        </WhenReady>
      )}
      {children}
    </section>
  );
}
