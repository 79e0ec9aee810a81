import type { ReactNode } from 'react';
import type { Study } from '../../engine/study';
import type { Cohort } from '../../engine/tasks/scores';
import { adviceSection } from '../../reports/advice';
import { WhenReady } from '../shared/Waiting';
import { useTask } from '../../state/useTask';
import { MeansTable } from './MeansTable';
import { PerUserExport } from './PerUserExport';
import { RecommendationsExport } from './RecommendationsExport';

const adviceNumbers = (study: Study) => adviceSection.numbers(study, { b: null });

/** What to serve on this data, and every model side by side. */
export function Recommendation({
  study: asked,
  cohort,
  children,
}: {
  study: Study;
  cohort: Cohort;
  children: ReactNode;
}) {
  return (
    <section className="stack" aria-label="What to serve">
      <WhenReady outcome={useTask(adviceNumbers, asked)}>
        {(numbers, [study]) => {
          const { heading, paragraphs, means, scores } = adviceSection.write(study, numbers);
          return (
            <>
              <div className="stack finding">
                <h2>{heading}</h2>
                <p>{paragraphs.join(' ')}</p>
                <RecommendationsExport study={study} />
              </div>
              <MeansTable study={study} name="models" report={means} />
              <p className="aside">Auto is the choice above, made without the test data.</p>
              <PerUserExport study={study} name="models" table={scores} cohort={cohort} />
            </>
          );
        }}
      </WhenReady>
      {children}
    </section>
  );
}
