import { settingsFormat } from '../engine/settings/migration';
import { workRows, type StoredRow } from './formats/databaseFormat';
import { flatten, readSettings } from './formats/storedSettings';
import type { Choices } from './transition';
import { recordsOf } from './work/work';

/** The settings and the user that a dataset was left with. Its work must have been loaded. */
export function savedChoices(data: string): Choices | undefined {
  const { format, ...fields } = recordsOf(data, 'settings').get('') ?? {};
  if (format === undefined) return undefined;
  const user = recordsOf(data, 'user').get('')?.user as string | undefined;
  return { settings: readSettings(Number(format), fields).settings, user };
}

export const rowsOfChoices = (data: string, { settings, user }: Choices): StoredRow[] => [
  ...workRows([data, 'settings', ''], { ...flatten(settings), format: settingsFormat }),
  ...workRows([data, 'user', ''], { user }),
];

/** The rows for what differs between two views of a dataset, which leave another tab's changes alone. */
export function rowsOfChange(data: string, before: Choices, now: Choices): StoredRow[] {
  const [old, fields] = [flatten(before.settings), flatten(now.settings)];
  const changed = Object.keys({ ...old, ...fields })
    .filter((name) => JSON.stringify(old[name]) !== JSON.stringify(fields[name]))
    .map((name) => [name, fields[name]]);
  const rows = [
    ...workRows([data, 'settings', ''], Object.fromEntries(changed)),
    ...workRows([data, 'user', ''], now.user === before.user ? {} : { user: now.user }),
  ];
  const first = rows.length > 0 && !recordsOf(data, 'settings').has('');
  return first ? [...rows, ...workRows([data, 'settings', ''], { format: settingsFormat })] : rows;
}
