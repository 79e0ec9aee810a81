import { useMemo } from 'react';
import type { Study } from '../../engine/study';
import { timelineFinding } from '../../engine/tasks/modelTable';
import { unbroken } from '../../io/write/numbers';
import { describeTimeline, type AdviceReport } from '../../reports/advice';
import { fresh, useTask } from '../../state/useTask';
import { setSplit } from '../settings/SplitField';
import { RecommendationsExport } from './RecommendationsExport';
import { ReportExport } from './ReportExport';

/** Whether personalizing pays, how that was judged, and what to serve. */
export function Answer({ study, report }: { study: Study; report: AdviceReport }) {
  const { heading, evidence, protocol, serve, found } = report;
  return (
    <section className="advice-answer" aria-label="The answer">
      <h2 data-verdict={found.verdict}>{heading}</h2>
      <div className="stack">
        <OnTheFuture study={study} />
        {evidence.map((text) => (
          <p key={text}>{unbroken(text)}</p>
        ))}
        <p className="aside">{protocol}</p>
      </div>
      <div className="stack well">
        <h3>What to serve</h3>
        <p>{unbroken(serve)}</p>
        <ReportExport study={study} />
        <RecommendationsExport study={study} />
      </div>
    </section>
  );
}

function OnTheFuture({ study }: { study: Study }) {
  const applies = useMemo(() => Boolean(timelineFinding(study)), [study]);
  const { value, error } = fresh(useTask(timelineFinding, study));
  if (!applies) return null;
  if (!value) {
    return (
      <p className="on-the-future aside" aria-busy={!error}>
        {error ? `No figure for the future. ${error.message}` : 'Asking the same of the future…'}
      </p>
    );
  }
  return (
    <p className="on-the-future">
      {unbroken(describeTimeline(study, value))}{' '}
      <button type="button" className="link" onClick={() => setSplit(study, 'time')}>
        Judge on the timeline
      </button>
    </p>
  );
}
