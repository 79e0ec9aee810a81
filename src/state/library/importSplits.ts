import type { Dataset } from '../../core/data/dataset';
import type { Import } from '../../core/models/imported';
import { Refusal } from '../../core/refusal';
import { splitFingerprint } from '../../engine/models/importSplits';
import type { Settings } from '../../engine/settings/settings';
import { engine } from '../../workers/engine';
import { savedChoices } from '../choices';
import { workRows } from '../formats/databaseFormat';
import { importsOf, placeOfImport } from './imports';
import { referenceTo, useView } from '../view';
import { edit } from '../work/work';

export const splitUnder = async (dataset: Dataset, settings: Settings): Promise<string> =>
  engine.get(splitFingerprint({ dataset, imports: [], settings }));

/** Imports of stored formats 1 have no split, and take that of the settings that were stored with them. */
export async function withSplits(imports: Import[], dataset: Dataset, stored: Settings): Promise<Import[]> {
  if (imports.every(({ split }) => split !== undefined)) return imports;
  const split = await splitUnder(dataset, stored).catch((error: unknown) => {
    if (error instanceof Refusal) return 'none';
    throw error;
  });
  return imports.map((entry) => ({ ...entry, split: entry.split ?? split }));
}

/** Stores the split of each of the library's imports that has none, before the settings can change. */
export async function storeMissingSplits(dataset: Dataset): Promise<void> {
  const { settings } = savedChoices(referenceTo(dataset).id) ?? useView.getState();
  const lacking = importsOf(dataset).filter(({ split }) => split === undefined);
  for (const entry of await withSplits(lacking, dataset, settings))
    edit(workRows(placeOfImport(dataset, entry), { split: entry.split }), { quiet: true });
}
