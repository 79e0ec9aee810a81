import { use } from 'react';
import { settingsFile } from '../../engine/settingsFile';
import type { Study } from '../../engine/study';
import type { Cohort } from '../../engine/tasks/scores';
import type { ScoreTable } from '../../engine/tasks/tables';
import { toCsv } from '../../io/write/table';
import { perUserTable } from '../../reports/userTables';
import { resolvedView } from '../../state/address';
import { download } from '../shared/download';
import { Stale } from '../shared/stale';

interface PerUserExportProps {
  study: Study;
  name: string;
  table: ScoreTable;
  cohort: Cohort;
}

/** What it takes to check a table elsewhere. */
export function PerUserExport({ study, name, table, cohort }: PerUserExportProps) {
  const stale = use(Stale);
  return (
    <p className="aside">
      Download{' '}
      <button
        type="button"
        className="link"
        disabled={stale}
        onClick={() => download(`${name}-per-user.csv`, toCsv(perUserTable(study, cohort, [table])))}
      >
        each user’s scores
      </button>
      , or{' '}
      <button
        type="button"
        className="link"
        disabled={stale}
        onClick={() => download('settings.json', settingsFile(study, resolvedView().settings))}
      >
        the settings
      </button>{' '}
      to repeat this on the command line.
    </p>
  );
}
