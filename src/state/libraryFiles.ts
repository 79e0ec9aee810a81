import { create } from 'zustand';
import { messageOf, Refusal } from '../core/refusal';
import { isProject, type InputFile } from '../io/read/inputFile';
import type { ReadOptions } from '../io/read/options';
import type { Published } from '../io/read/published';
import type { FileReport } from '../io/read/report';
import { SERVED_PATH, type Served } from '../io/read/served';
import { warningsOf } from '../io/read/warnings';
import { forget, load, save, type LibraryEntry } from './library';
import { readModel } from './libraryImports';
import { reading, type Reading } from './libraryReading';
import { notify, useSession } from './session';
import { reopen, restore, showDataset, startedBare } from './source';
import { demoReference, setView, useView } from './view';

/** Files of this visit and how they are read. The files themselves are never stored. */
export interface Draft {
  files: InputFile[];
  options: ReadOptions;
  previews: FileReport[];
  /** The dataset that they last gave. */
  id?: string;
  /** That dataset was in the library before, so a correction must not displace it. */
  known?: boolean;
  /** Why they give none as the options now stand. */
  problem?: string;
}

/** `refused` holds new files that gave no dataset, while the open one stays. */
export const useDrafts = create<{ open?: Draft; refused?: Draft }>(() => ({}));

type Request = Omit<Draft, 'previews' | 'problem'>;

async function read(context: Reading, request: Request): Promise<void> {
  const result = await context.reader.dataset(request.files, request.options, context.progress);
  const elsewhere = useView.getState().view !== 'data';
  if ('problem' in result) {
    const { open } = useDrafts.getState();
    const onlyLabels =
      result.previews.length > 0 &&
      result.previews.every(({ use }) => use === 'titles' || use === 'attributes');
    if (onlyLabels && !request.id && open?.id && open.id === useView.getState().data.id)
      return read(context, withFiles(open, request.files));
    useDrafts.setState({ refused: { ...request, ...result } });
    if (elsewhere)
      notify('error', `${result.problem}${result.previews.length ? ' The Data view has the choices.' : ''}`);
    return;
  }

  const { dataset, report } = result;
  const { fingerprint: id, name } = dataset;
  const [imports, entry, choices] = await Promise.all([
    load('imports', id),
    load('entries', id),
    load('choices', id),
  ]);
  context.signal.throwIfAborted();
  const known = id === request.id ? request.known : entry !== undefined;
  useDrafts.setState({
    open: { ...request, previews: report.files, problem: undefined, id, known },
    refused: undefined,
  });
  useSession.setState({ notices: [] });
  const expected = useView.getState().data.id === id;
  showDataset(dataset, imports);
  if (choices && !expected) restore({ ...choices, data: { id, name } });
  if (useView.getState().view === 'learn') setView({ view: 'explore' });
  const remarks = [
    ...warningsOf(report),
    ...(report.example ? [`The first row reads: ${report.example}`] : []),
  ];
  if (elsewhere && remarks.length) notify('info', remarks.join(' '));

  await save(id, { datasets: dataset, entries: { id, name, report, openedAt: Date.now() } });
  const displaced = request.id !== id && !request.known ? request.id : undefined;
  if (displaced && !(await holdsWork(displaced))) await forget(displaced);
}

const holdsWork = async (id: string) =>
  (await load('imports', id))?.length || (await load('choices', id))?.cases;

const withFiles = (draft: Draft, added: InputFile[]): Request => ({
  ...draft,
  files: [...draft.files.filter(({ path }) => !added.some((file) => file.path === path)), ...added],
});

async function openAny(context: Reading, files: InputFile[], options: ReadOptions): Promise<void> {
  if (!files.length) throw new Refusal('There are no files to open.');
  const project = files.find((file) => !file.found && isProject(file));
  if (project) {
    if (files.length > 1) throw new Refusal(`${project.path} is a whole project. Open it alone.`);
    await (await import('./project')).openProject(project, context.signal);
  } else if (await context.reader.holdsModel(files)) await readModel(context, files);
  else await read(context, { files, options });
}

/** Opens whatever was dropped or picked: a dataset, titles for the open one, a model or a project. */
export const openFiles = (files: InputFile[] | Promise<InputFile[]>): Promise<void> =>
  reading('Reading files', async (context) => openAny(context, await files, {}));

/** Reads a draft again with other options, and perhaps more files. */
export function correct(draft: Draft, change: ReadOptions, added: InputFile[] = []): Promise<void> {
  const next = { ...draft, ...withFiles(draft, added), options: { ...draft.options, ...change } };
  // The controls show the change at once, so that a second one builds on it.
  useDrafts.setState(draft.problem ? { refused: next } : { open: next });
  return reading('Reading files', (context) => read(context, next)).then(() => {
    const { open, refused } = useDrafts.getState();
    if (open === next && !useSession.getState().reading) useDrafts.setState({ open: draft });
    if (refused === next && !useSession.getState().reading) useDrafts.setState({ refused: draft });
  });
}

/** Makes `picked` the test set in place of any earlier one. They get a folder, as a test file may be named like the data. */
export function setTestFiles(draft: Draft, picked: InputFile[]): Promise<void> {
  const earlier = draft.previews.filter(({ use }) => use === 'test').map(({ path }) => path);
  const test = `test set ${draft.files.length}`;
  const added = picked.map((file) => ({ ...file, path: `${test}/${file.path}` }));
  return correct(draft, { test, skip: [...(draft.options.skip ?? []), ...earlier] }, added);
}

async function fetchBlob(address: string, signal: AbortSignal): Promise<Blob> {
  try {
    const response = await fetch(address, { signal, referrerPolicy: 'no-referrer' });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.blob();
  } catch (error) {
    throw new Refusal(`Cannot download ${address}: ${messageOf(error)}.`);
  }
}

export const openPublished = ({ name, folder, files: names }: Published): Promise<void> =>
  reading(`Downloading ${name}`, async (context) => {
    const files = await Promise.all(
      names.map(async (path) => ({ path, blob: await fetchBlob(folder + path, context.signal) })),
    );
    await read(context, { files, options: {} });
  });

/** Opens the files that were named to `tangency`, unless this tab has moved on from them to other data. */
export async function openServed(): Promise<void> {
  if (!['127.0.0.1', 'localhost'].includes(location.hostname)) return;
  const { id } = useView.getState().data;
  const served = await fetch(SERVED_PATH)
    .then((response) => response.json() as Promise<Served>)
    .catch(() => undefined);
  if (!served?.files?.length) return;
  const first = isFirstVisit(served.run);
  if (!startedBare && (id === demoReference.id ? !first : await load('entries', id))) return;
  await reading('Reading files', async (context) => {
    const files = [];
    for (const [at, file] of served.files.entries()) {
      files.push({ ...file, blob: await fetchBlob(`${SERVED_PATH}/${at}`, context.signal) });
    }
    await openAny(context, files, served.options);
  });
}

function isFirstVisit(run: string): boolean {
  try {
    const first = sessionStorage.getItem('tangency-run') !== run;
    sessionStorage.setItem('tangency-run', run);
    return first;
  } catch {
    return true;
  }
}

export async function deleteEntry({ id }: LibraryEntry): Promise<void> {
  if (useView.getState().data.id === id) await reopen(demoReference);
  useDrafts.setState(({ open }) => ({ open: open?.id === id ? undefined : open }));
  await forget(id);
}
