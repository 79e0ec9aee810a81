import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { hasTimes, isTimeline } from '../../engine/data/timeline';
import { exported } from '../../engine/plan/export';
import { listMeasures } from '../../engine/protocols/protocolOf';
import { comparedModels } from '../../engine/scores/plain';
import type { Choice, Study } from '../../engine/study';
import type { AdviceReport } from '../../reports/advice';
import type { TableReport } from '../../reports/models';
import { briefMeans, type MeansReport } from '../../reports/scoreTables';
import { advises } from '../../reports/section';
import { reportFile, reportFormats, sectionsOf } from '../../reports/sections';
import { describeExport, serveSection } from '../../reports/serve';
import type { GainsReport } from '../../reports/whoGains';
import { zhangSection } from '../../reports/zhang';
import { useSettled, useStudy } from '../../state/useStudy';
import { fresh, useTask } from '../../state/useTask';
import { setView, useView } from '../../state/view';
import { engine } from '../../workers/engine';
import { BaselineField } from '../settings/ListField';
import { Method } from '../settings/Method';
import { GoalFields, setSplit, SplitField } from '../settings/SplitField';
import { Save } from '../shared/controls/Save';
import { CutChart } from '../timeline/CutChart';
import { choices, useMeasure } from './choices';
import { Footnotes } from './Footnotes';
import { Frontier } from './Frontier';
import { Gains } from './Gains';
import { MeansTable } from './MeansTable';
import { Report, type Enhancers } from './Report';
import css from './results.module.css';
import { Rules } from './Rules';

const enhancers: Enhancers = {
  advice: (report: AdviceReport, study, choice) => ({
    frontier: <Frontier report={report} />,
    after: <Report sections={[serveSection]} study={study} choice={choice} enhancers={enhancers} />,
  }),
  future: (_, study) => ({
    after: (
      <p>
        <button type="button" className="link" onClick={() => setSplit(study, 'time')}>
          Judge on the timeline
        </button>
      </p>
    ),
  }),
  serve: (_, study, choice) => ({
    after: (
      <>
        <ExportSummary study={study} choice={choice} />
        <ReportExport study={study} />
      </>
    ),
  }),
  gains: (report: GainsReport) => ({ 'who-gains': <Gains report={report} /> }),
  models: ({ means }: TableReport, study) => ({
    models: <Models means={means} />,
    'models-tests': null,
    after: <Footnotes study={study} lists={comparedModels(study)} />,
  }),
};

const summaryOf = (study: Study, choice: Choice) => exported(study, choice, false);

function ExportSummary({ study, choice }: { study: Study; choice: Choice }) {
  const { value, error } = fresh(useTask(summaryOf, study, choice));
  const summary = useMemo(() => value && describeExport(study, value), [study, value]);
  return (
    <p className={error ? 'problem' : 'aside'}>
      {summary ?? error?.message ?? 'Counting what the export holds…'}
    </p>
  );
}

function ReportExport({ study }: { study: Study }) {
  return (
    <div className="row">
      {reportFormats.map((kind, k) => (
        <Save
          key={kind}
          name={`report.${kind}`}
          className={k ? '' : 'primary'}
          make={() => reportFile(kind, study, useView.getState().settings, engine)}
        >
          Save the report as {kind.toUpperCase()}
        </Save>
      ))}
    </div>
  );
}

/** Every model side by side, on three measures unless all are asked for. */
function Models({ means }: { means: MeansReport }) {
  const { allMeasures } = choices.use();
  const brief = briefMeans(means, [...listMeasures(means.study), useMeasure(means.study)]);
  return (
    <div className={`stack ${css.models}`} data-brief={!allMeasures || undefined}>
      {brief.measures.length < means.measures.length && (
        <button type="button" className="link" onClick={() => choices.set({ allMeasures: !allMeasures })}>
          {allMeasures ? 'Show three measures' : 'Show all measures'}
        </button>
      )}
      <MeansTable name="models" report={allMeasures ? means : brief} />
    </div>
  );
}

/** Does personalizing pay, for whom, and from how much history? */
export function Results() {
  const study = useStudy()!;
  const choice = useSettled(useView(useShallow(({ settings: { b, rule } }) => ({ b, rule }))));
  if (!advises(study)) {
    return (
      <div className="waiting">
        <p>A paper’s protocol is no ground for choosing what to serve.</p>
        <button type="button" onClick={() => setView({ view: 'papers' })}>
          See its tables in Papers
        </button>
      </div>
    );
  }
  return (
    <div className={`page ${css.results}`}>
      <div className={`row ${css.question}`}>
        <SplitField study={study} />
        <BaselineField study={study} label="Against" />
        <GoalFields study={study} />
        <Method />
        <Rules study={study} />
      </div>
      <Report
        sections={sectionsOf(study).filter((section) => section !== zhangSection && section !== serveSection)}
        study={study}
        choice={choice}
        enhancers={enhancers}
      >
        {isTimeline(study) && hasTimes(study.dataset) && <CutChart study={study} />}
      </Report>
    </div>
  );
}
