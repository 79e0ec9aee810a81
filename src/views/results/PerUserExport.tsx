import { settingsFile } from '../../engine/settingsFile';
import type { Study } from '../../engine/study';
import type { Cohort } from '../../engine/tasks/scores';
import type { ScoreTable } from '../../engine/tasks/tables';
import { toCsv } from '../../io/write/table';
import { aboutUsers, perUserTable } from '../../reports/userTables';
import { resolvedView } from '../../state/address';
import { engine } from '../../workers/engine';
import { download } from '../shared/download';
import { useSaving } from './useSaving';

interface PerUserExportProps {
  study: Study;
  name: string;
  table: ScoreTable;
  cohort: Cohort;
}

/** What it takes to check a table elsewhere. */
export function PerUserExport({ study, name, table, cohort }: PerUserExportProps) {
  const { disabled, save } = useSaving();
  const perUser = async () =>
    toCsv(perUserTable(study, cohort, [table], await engine.get(aboutUsers(study))));
  return (
    <p className="aside">
      Download{' '}
      <button
        type="button"
        className="link"
        disabled={disabled}
        onClick={() => void save(`${name}-per-user.csv`, perUser)}
      >
        each user’s scores
      </button>
      , or{' '}
      <button
        type="button"
        className="link"
        disabled={disabled}
        onClick={() => download('settings.json', settingsFile(study, resolvedView().settings))}
      >
        the settings
      </button>{' '}
      to repeat this on the command line.
    </p>
  );
}
