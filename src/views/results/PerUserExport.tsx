import { perUserTable } from '../../engine/reports';
import { settingsFile } from '../../engine/settingsFile';
import type { Cohort, Table } from '../../engine/tasks/tables';
import { toCsv } from '../../io/write/table';
import { resolvedView } from '../../state/address';
import { download } from '../shared/download';
import { useWorkbench } from '../shared/workbench';

/** What it takes to check a table elsewhere. */
export function PerUserExport({ name, table, cohort }: { name: string; table: Table; cohort: Cohort }) {
  const { study } = useWorkbench();
  return (
    <p className="aside">
      Download{' '}
      <button
        type="button"
        className="link"
        onClick={() =>
          download(
            `${name}-per-user.csv`,
            toCsv(perUserTable(study.dataset, cohort, table.measures, table.rows)),
          )
        }
      >
        each user’s scores
      </button>
      , or{' '}
      <button
        type="button"
        className="link"
        onClick={() => download('settings.json', settingsFile(study, resolvedView().settings))}
      >
        the settings
      </button>{' '}
      to repeat this on the command line.
    </p>
  );
}
