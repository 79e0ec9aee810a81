import type { ReactNode } from 'react';
import { describeFinding } from '../../engine/findings';
import { recommendationsTable } from '../../engine/reports';
import { isPairs } from '../../engine/study';
import { autoLists } from '../../engine/tasks/auto';
import { blendB, finding, modelTable } from '../../engine/tasks/modelTable';
import type { Cohort } from '../../engine/tasks/tables';
import { toCsv } from '../../io/write/table';
import { download } from '../shared/download';
import { WhenReady } from '../shared/Waiting';
import { useSettledB, useSlowTask, useWorkbench } from '../shared/workbench';
import { MeansTable } from './MeansTable';
import { PerUserExport } from './PerUserExport';

/** What to serve on this data, and every model side by side. */
export function Recommendation({ cohort, children }: { cohort: Cohort; children: ReactNode }) {
  const { study } = useWorkbench();
  const b = blendB(study, useSettledB());
  const found = useSlowTask(finding);
  const table = useSlowTask(modelTable, b);
  const served = useSlowTask(autoLists);
  const lists = served.stale ? undefined : served.value;
  return (
    <section className="stack" aria-label="What to serve">
      <WhenReady outcome={found}>
        {(value) => {
          const { headline, evidence } = describeFinding(value);
          return (
            <div className="stack finding">
              <h2>{headline}</h2>
              <p>{evidence}</p>
              <div className="row">
                <button
                  type="button"
                  className="primary"
                  disabled={!lists}
                  onClick={() =>
                    lists &&
                    download(
                      'recommendations.csv',
                      toCsv(recommendationsTable(study.dataset, lists, study.settings.n)),
                    )
                  }
                >
                  Export recommendations
                </button>
                <span className="aside">
                  Auto is this choice, made without the test data.
                  {!isPairs(study) && ` Blend is shown at b = ${b} on the learned estimator.`}
                </span>
              </div>
            </div>
          );
        }}
      </WhenReady>
      {found.value && (
        <WhenReady outcome={table}>
          {(value) => (
            <>
              <MeansTable name="models" table={value} />
              {!table.stale && <PerUserExport name="models" table={value} cohort={cohort} />}
            </>
          )}
        </WhenReady>
      )}
      {children}
    </section>
  );
}
