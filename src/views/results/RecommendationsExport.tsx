import type { Stage } from '../../core/data/split';
import { autoLists, deliveryStage } from '../../engine/policies/auto';
import type { Study } from '../../engine/study';
import { toCsv } from '../../io/write/table';
import { recommendationsTable } from '../../reports/userTables';
import { engine } from '../../workers/engine';
import { useSaving } from './useSaving';

/** Auto's lists for every user, as CSV. */
export function RecommendationsExport({ study }: { study: Study }) {
  const { disabled, save } = useSaving();
  const stage = deliveryStage(study);
  const saveLists = (name: string, from: Stage) =>
    void save(name, async () => toCsv(recommendationsTable(study, await engine.get(autoLists(study, from)))));

  return (
    <div className="row">
      <button type="button" disabled={disabled} onClick={() => saveLists('recommendations.csv', stage)}>
        Export recommendations
      </button>
      <span className="aside">
        {stage === 'test' ? (
          'These are the lists that were scored. The test set stays out of them, so they can hold items that it rates.'
        ) : (
          <>
            The models are first trained again on all rows. Or export{' '}
            <button
              type="button"
              className="link"
              disabled={disabled}
              onClick={() => saveLists('scored-lists.csv', 'test')}
            >
              the lists that were scored
            </button>
            .
          </>
        )}
      </span>
    </div>
  );
}
