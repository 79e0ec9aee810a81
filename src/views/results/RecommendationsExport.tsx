import { use, useState } from 'react';
import type { Stage } from '../../core/data/split';
import { messageOf } from '../../core/refusal';
import { recommendationsTable } from '../../reports/userTables';
import { Cancelled } from '../../engine/runtime/engine';
import { autoLists, deliveryStage } from '../../engine/policies/auto';
import { toCsv } from '../../io/write/table';
import { notify } from '../../state/session';
import { engine } from '../../workers/engine';
import { download } from '../shared/download';
import { Stale } from '../shared/stale';
import type { Study } from '../../engine/study';

/** Auto's lists for every user, as CSV. */
export function RecommendationsExport({ study }: { study: Study }) {
  const stale = use(Stale);
  const [busy, setBusy] = useState(false);
  const stage = deliveryStage(study);

  async function save(name: string, from: Stage) {
    setBusy(true);
    try {
      const lists = await engine.get(autoLists(study, from));
      download(name, toCsv(recommendationsTable(study.dataset, lists, study.settings.n)));
    } catch (error) {
      if (!(error instanceof Cancelled)) notify('error', messageOf(error));
    }
    setBusy(false);
  }

  return (
    <div className="row">
      <button
        type="button"
        className="primary"
        disabled={busy || stale}
        onClick={() => void save('recommendations.csv', stage)}
      >
        Export recommendations
      </button>
      <span className="aside">
        {stage === 'test' ? (
          'These are the lists that were scored. The test set stays out of them, so they can hold items that it rates.'
        ) : (
          <>
            The models are first trained again on all rows, test rows too. Or export{' '}
            <button
              type="button"
              className="link"
              disabled={busy || stale}
              onClick={() => void save('scored-lists.csv', 'test')}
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
