import { create } from 'zustand';
import type { Import } from '../../core/models/imported';
import { Refusal } from '../../core/refusal';
import { sameTraining } from '../../engine/models/importSplits';
import { importId } from '../../engine/models/listIds';
import { presetSettings } from '../../engine/settings/settings';
import type { InputFile } from '../../io/read/files/inputFile';
import type { ImportOptions } from '../../io/read/models/importOptions';
import type { Excerpt, Question } from '../../io/read/doubts/question';
import { workRows } from '../formats/databaseFormat';
import { madeUnique, placeOfImport, rowsOfNewImports, withImportFingerprint } from './imports';
import { splitUnder } from './importSplits';
import { presentId } from './library';
import { reading, type ReadingJob } from './libraryReading';
import { missingImports } from '../needs';
import { notify, offerUndo, useSession } from '../session';
import { setSettings, useView } from '../view';
import { edit, remove } from '../work/work';

/** The slice that a model was trained on. */
export type Run = 'train' | 'fit';

/** The import that a model's files are for, which need not exist yet. */
interface Destination {
  entry: Pick<Import, 'id'>;
  run: Run;
}

/** Files that may be a model can be a dataset instead. */
type Answer = ImportOptions & { asDataset?: true };

/** What the user is being asked about dropped files. The columns of `lists` can be named. */
export const useImportQuestion = create<
  { question: Question<Answer>; lists: boolean; answer: (options: Answer) => Promise<void> } | undefined
>(() => undefined);

const openDataset = () => useSession.getState().dataset!;

export const renameImport = (entry: Import, name: string): void =>
  edit(workRows(placeOfImport(openDataset(), entry), { name }));

function changeRuns(entry: Import, change: Partial<Import>): void {
  const { id: _id, name: _name, ...runs } = withImportFingerprint({ ...entry, ...change });
  edit(workRows(placeOfImport(openDataset(), entry), { ...runs, ids: undefined }));
}

/** Takes the user's word that an import was trained under the present split. */
export const adoptSplit = (entry: Import): Promise<void> =>
  reading('Splitting the data', async () => {
    const dataset = openDataset();
    const split = await splitUnder(dataset, useView.getState().settings);
    const store = (value: string | undefined) =>
      edit(workRows(placeOfImport(dataset, entry), { split: value }));
    store(split);
    offerUndo(`“${entry.name}” now counts as trained under this split.`, () => store(entry.split));
  });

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
  { reader, progress }: ReadingJob,
  files: InputFile[],
  into?: Destination,
  options: ImportOptions = {},
): Promise<void> {
  const { dataset } = useSession.getState();
  if (!dataset) throw new Refusal('These files hold a model. Open the dataset that it was trained on first.');
  const { userIds, itemIds } = dataset;
  const split = await splitUnder(dataset, useView.getState().settings);
  // One split stands for both runs. A run on `train` outlasts a change of the validation slice.
  const other = useSession.getState().imports.find(({ id }) => id === into?.entry.id);
  if (other?.split && (other.fit ? other.split !== split : !sameTraining(other.split, split))) {
    throw new Refusal(
      `The other run of “${other.name}” was imported under another split. Go back to that split, or import these files as a new model.`,
    );
  }
  const read = await reader.model(files, { userIds, itemIds }, options, progress);
  if ('question' in read) {
    const answer = (more: ImportOptions) => importModel(files, into, { ...options, ...more });
    return useImportQuestion.setState({ ...read, answer }, true);
  }
  const { name: suggested, output, report } = read;
  const { dataset: open, imports } = useSession.getState();
  if (open?.fingerprint !== dataset.fingerprint) return;

  const run = into?.run ?? 'train';
  const target = imports.find(({ id }) => id === into?.entry.id);
  if (target) changeRuns(target, { [run]: output, split });
  const { name } = target ?? addImport({ name: suggested, split, [run]: output }, into?.entry.id);
  notify(
    'info',
    [`Imported “${name}”: ${report.contents}, as trained on ${run}.`, ...report.notes].join(' '),
  );
}

export const importModel = (files: InputFile[], into?: Destination, options?: ImportOptions): Promise<void> =>
  reading('Reading the model', (context) => readModel(context, files, into, options));

/** Asks whether files are a model of the open dataset, and imports them or calls `openAsDataset`. */
export function askModelOrDataset(
  files: InputFile[],
  file: Excerpt,
  openAsDataset: () => Promise<void>,
): void {
  const { name } = openDataset();
  const question = {
    cause: `${file.path} has the items of “${name}”. Its numbers could be a model’s scores, or what people gave.`,
    file,
    choices: [
      { label: 'A model’s lists', result: `compared on “${name}”`, options: {}, flags: '--model' },
      { label: 'A dataset', result: 'opened on its own', options: { asDataset: true as const }, flags: '' },
    ],
  };
  const answer = ({ asDataset }: Answer) => (asDataset ? openAsDataset() : importModel(files));
  useImportQuestion.setState({ question, lists: false, answer }, true);
}
