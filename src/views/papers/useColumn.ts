import { measuresOf } from '../../engine/protocols/protocolOf';
import type { Policy } from '../../engine/scores/policy';
import type { RowMeans } from '../../engine/scores/repeats';
import { rowFor } from '../../engine/scores/tables';
import { useMeasure } from '../results/choices';
import { useAnalysis } from '../shared/analysis';

/** The chosen measure, and its value in a policy's row. */
export function useColumn() {
  const { study } = useAnalysis();
  const measure = useMeasure(study);
  const column = measuresOf(study).indexOf(measure);
  return {
    measure,
    column,
    valueOf: (rows: RowMeans[], policy: Policy) => rowFor(rows, policy)!.means[column],
  };
}
