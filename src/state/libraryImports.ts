import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import { presetSettings } from '../engine/settings';
import { importId } from '../engine/study';
import type { InputFile } from '../io/read/inputFile';
import { workRows } from './databaseFormat';
import { madeUnique, placeOfImport, rowsOfNewImports, withImportFingerprint } from './imports';
import { presentId } from './library';
import { reading, type Reading } from './libraryReading';
import { missingImports } from './needs';
import { notify, offerUndo, useSession } from './session';
import { setSettings, useView } from './view';
import { edit, remove } from './work';

/** The slice that a model was trained on. */
export type Run = 'train' | 'fit';

/** The import that a model's files are for, which need not exist yet. */
interface Destination {
  entry: Pick<Import, 'id'>;
  run: Run;
}

const openDataset = () => useSession.getState().dataset!;

export const renameImport = (entry: Import, name: string): void =>
  edit(workRows(placeOfImport(openDataset(), entry), { name }));

function changeRuns(entry: Import, change: Partial<Import>): void {
  const { id: _id, name: _name, ...runs } = withImportFingerprint({ ...entry, ...change });
  edit(workRows(placeOfImport(openDataset(), entry), { ...runs, ids: undefined }));
}

export const swapRuns = (entry: Import): void => changeRuns(entry, { train: entry.fit, fit: entry.train });

/** Deletes an import. A role that it had goes back to the default, and pins that use it wait for it. */
export async function removeImport(entry: Import): Promise<void> {
  const dataset = openDataset();
  const { settings } = useView.getState();
  const roles = (['model', 'baseline'] as const).filter((role) => settings[role] === importId(entry));
  const rolesAs = (source: typeof settings) => Object.fromEntries(roles.map((role) => [role, source[role]]));
  setSettings(rolesAs(presetSettings(settings.preset, dataset)));
  const { userIds, itemIds } = dataset;
  const place = placeOfImport(dataset, entry);
  const undo = await remove(place, { ids: { userIds, itemIds } });
  offerUndo(`Deleted the model “${entry.name}”.`, async () => {
    const data = presentId(place[0]);
    await undo(data);
    if (useView.getState().data.id === data) setSettings(rolesAs(settings));
  });
}

/** Adds an import, which becomes the personal model, unless the view waits for one, or a pin for the id `wanted`. */
export function addImport(found: Omit<Import, 'id' | 'fingerprint'>, wanted?: string): Import {
  const { imports } = useSession.getState();
  const { model, baseline } = useView.getState().settings;
  const awaited = wanted ?? missingImports([model, baseline], imports).at(0);
  const name = awaited ?? found.name;
  const unique = madeUnique(withImportFingerprint({ ...found, id: name, name }), imports);
  const entry = { ...unique, id: awaited ?? unique.id };
  edit(rowsOfNewImports(openDataset(), [entry]));
  if (!awaited) setSettings({ model: importId(entry) });
  return entry;
}

/** Reads a model's files into one run of an import, or into a new import. */
export async function readModel(
  { reader, progress }: Reading,
  files: InputFile[],
  into?: Destination,
): Promise<void> {
  const { dataset } = useSession.getState();
  if (!dataset) throw new Refusal('These files hold a model. Open the dataset that it was trained on first.');
  const { userIds, itemIds } = dataset;
  const { name: suggested, output, report } = await reader.model(files, { userIds, itemIds }, progress);
  const { dataset: open, imports } = useSession.getState();
  if (open?.fingerprint !== dataset.fingerprint) return;

  const run = into?.run ?? 'train';
  const target = imports.find(({ id }) => id === into?.entry.id);
  if (target) changeRuns(target, { [run]: output });
  const { name } = target ?? addImport({ name: suggested, [run]: output }, into?.entry.id);
  notify(
    'info',
    [`Imported “${name}”: ${report.contents}, as trained on ${run}.`, ...report.notes].join(' '),
  );
}

export const importModel = (files: InputFile[], into?: Destination): Promise<void> =>
  reading('Reading the model', (context) => readModel(context, files, into));
