import { workRows } from './formats/databaseFormat';
import { useView } from './view';
import { edit, useRecords, type Fields } from './work/work';

const untouched: Fields = {};

export const editFigure = (key: string, change: object): void =>
  edit(workRows([useView.getState().data.id, 'figure', key], change));

/**
 * What an author changed in one figure of the open dataset, as unchecked JSON by field, and a way to change some
 * fields; undefined clears one. Each change is stored at once, and goes into project files.
 */
export function useFigureEdits(key: string): [Fields, (change: object) => void] {
  const data = useView((view) => view.data.id);
  const edits = useRecords(data, 'figure').get(key) ?? untouched;
  return [edits, (change) => editFigure(key, change)];
}
