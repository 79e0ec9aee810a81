import { comparedModels } from '../../engine/policies/plain';
import { listMeasures } from '../../engine/protocolOf';
import type { Study } from '../../engine/study';
import type { AdviceReport } from '../../reports/advice';
import { briefMeans } from '../../reports/scoreTables';
import { choices, useMeasure } from './choices';
import { Footnotes } from './Footnotes';
import { MeansTable } from './MeansTable';
import { PerUserExport } from './PerUserExport';

/** Every model side by side, on three measures unless all are asked for. */
export function Models({ study, report }: { study: Study; report: AdviceReport }) {
  const { means, scores, remarks, found } = report;
  const { allMeasures } = choices.use();
  const brief = briefMeans(means, [...listMeasures(study), useMeasure(study)]);
  return (
    <section className="stack models" data-brief={!allMeasures || undefined} aria-label="The models">
      <div className="row spread">
        <h2>The models</h2>
        {brief.measures.length < means.measures.length && (
          <button type="button" className="link" onClick={() => choices.set({ allMeasures: !allMeasures })}>
            {allMeasures ? 'Show three measures' : 'Show all measures'}
          </button>
        )}
      </div>
      <MeansTable study={study} name="models" report={allMeasures ? means : brief} />
      <p className="aside">Auto is what the export serves. {remarks.join(' ')}</p>
      <PerUserExport study={study} name="models" table={scores} cohort={found.scored} />
      <Footnotes study={study} cohort={found.scored} lists={comparedModels(study)} />
    </section>
  );
}
