import type { Study } from '../../engine/study';
import { tuningSection } from '../../reports/tuning';
import { useTask } from '../../state/useTask';
import { NumbersTable } from '../shared/NumbersTable';
import { TableExport } from '../shared/TableExport';
import { WhenReady } from '../shared/Waiting';

const searches = (study: Study) => tuningSection.numbers(study, { b: null });

/** Each model's winner, and on request its whole grid. */
export function Tuning({ study }: { study: Study }) {
  return (
    <WhenReady outcome={useTask(searches, study)}>
      {(numbers, [shown]) => {
        const report = tuningSection.write(shown, numbers);
        const grids = report.grids(false);
        return (
          <>
            <p>{report.paragraphs.join(' ')}</p>
            {report.tables.map((table) => (
              <NumbersTable key="winners" table={table} label="Tuned settings" />
            ))}
            {grids.rows.length > 0 && (
              <details>
                <summary>All that was tried</summary>
                <NumbersTable table={grids} label="Grids" />
                <TableExport name="tuning" table={(exact) => report.grids(exact)} />
              </details>
            )}
          </>
        );
      }}
    </WhenReady>
  );
}
