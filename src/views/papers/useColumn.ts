import type { Policy } from '../../engine/policies/policy';
import { measuresOf } from '../../engine/protocolOf';
import type { RowMeans } from '../../engine/tasks/experiments';
import { findRow } from '../../engine/tasks/tables';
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
    valueOf: (rows: RowMeans[], policy: Policy) => findRow(rows, policy)!.means[column],
  };
}
