import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import { presetSettings, type ListId } from '../engine/settings';
import { importId, reservedNames } from '../engine/study';
import { fingerprintOf } from '../io/read/fingerprint';
import type { InputFile } from '../io/read/inputFile';
import { save } from './library';
import { reading, type Reading } from './libraryReading';
import { notify, useSession } from './session';
import { referenceTo } from './source';
import { setSettings, useView } from './view';

/** The slice that a model was trained on. */
export type Run = 'train' | 'fit';

const sealed = ({ name, train, fit }: Omit<Import, 'id' | 'fingerprint'>): Import => ({
  id: name,
  name,
  fingerprint: fingerprintOf([train, fit].flatMap((output) => Object.values(output ?? [null]))),
  train,
  fit,
});

/** Puts `next` in the place of the import called `name`, or removes that one. The settings follow. */
function replace(name: string, next?: Import): void {
  const { dataset, imports: before } = useSession.getState();
  if (!dataset) return;
  const imports = before.some((entry) => entry.name === name)
    ? before.flatMap((entry) => (entry.name === name ? (next ?? []) : entry))
    : before.concat(next ?? []);
  const { settings } = useView.getState();
  const defaults = presetSettings(settings.preset, dataset);
  const follow = (role: 'model' | 'baseline'): ListId =>
    settings[role] !== importId({ id: name }) ? settings[role] : next ? importId(next) : defaults[role];
  useSession.setState({ imports });
  setSettings({ model: follow('model'), baseline: follow('baseline') });
  void save(referenceTo(dataset).id, { imports });
}

export const isNameTaken = (name: string): boolean =>
  reservedNames.includes(name) || useSession.getState().imports.some((entry) => entry.name === name);

export const removeImport = ({ name }: Import): void => replace(name);
export const renameImport = (entry: Import, name: string): void =>
  replace(entry.name, { ...entry, id: name, name });
export const swapRuns = ({ name, train, fit }: Import): void =>
  replace(name, sealed({ name, train: fit, fit: train }));

/** Reads a model's files into one run of an import, or into a new import that becomes the personal model. */
export async function readModel(
  { reader, progress }: Reading,
  files: InputFile[],
  into?: { entry: Import; run: Run },
): Promise<void> {
  const { dataset } = useSession.getState();
  if (!dataset) throw new Refusal('These files hold a model. Open the dataset that it was trained on first.');
  const { userIds, itemIds } = dataset;
  const { name: suggested, output, report } = await reader.model(files, { userIds, itemIds }, progress);
  if (useSession.getState().dataset !== dataset) return;

  // A link may be waiting for a model of a certain name.
  const { model, baseline } = useView.getState().settings;
  const awaited = [model, baseline]
    .map((id) => /^import:(.*)/.exec(id)?.[1])
    .find((name) => name && !isNameTaken(name));
  let name = into?.entry.name ?? awaited ?? suggested;
  for (let count = 2; !into && isNameTaken(name); count++) name = `${suggested} ${count}`;
  replace(name, sealed({ ...into?.entry, name, [into?.run ?? 'train']: output }));
  if (!into && !awaited) setSettings({ model: importId({ id: name }) });
  notify(
    'info',
    [`Imported “${name}”: ${report.contents}, as trained on ${into?.run ?? 'train'}.`, ...report.notes].join(
      ' ',
    ),
  );
}

export const importModel = (files: InputFile[], into?: { entry: Import; run: Run }): Promise<void> =>
  reading('Reading the model', (context) => readModel(context, files, into));
