import { create } from 'zustand';
import type { Dataset } from '../../core/data/dataset';
import { Refusal } from '../../core/refusal';
import { baseName, isProject, type InputFile } from '../../io/read/files/inputFile';
import type { ReadOptions } from '../../io/read/options';
import type { Question } from '../../io/read/doubts/question';
import type { FileReport, ReadReport } from '../../io/read/report';
import { warningsOf } from '../../io/read/doubts/warnings';
import { counted, formatCount } from '../../core/numbers';
import { joinLabels, labelsOn, type JoinedLabels } from './labels';
import { entryOf, loadDataset, loadLibrary, successorOf } from './library';
import { askModelOrDataset, readModel } from './libraryImports';
import { reading, type ReadingJob } from './libraryReading';
import { lacking, linkedFiles, linkedOptions, listed } from '../needs';
import { openArrival } from './open';
import { dismissPassing, notify, offerUndo, useSession } from '../session';
import { setView, useView, type ViewState } from '../view';

/** Files of this visit and how they are read. The files themselves are never stored. */
export interface Draft {
  files: InputFile[];
  options: ReadOptions;
  previews: FileReport[];
  /** The dataset that they last gave. */
  id?: string;
  /** The first dataset that they gave, whose stored titles a filter must not cut down for good. */
  first?: Dataset;
  /** That one was in the library before. */
  known?: boolean;
  /** The state of the server's files, if they are those. */
  stamp?: string;
  /** Why they give none as the options now stand. */
  problem?: string;
  /** What the user is asked about that problem, until they answer or put the question away. */
  question?: Question<ReadOptions>;
}

/** `refused` holds new files that gave no dataset, while the open one stays. */
export const useDrafts = create<{ open?: Draft; refused?: Draft }>(() => ({}));

type Request = Omit<Draft, 'previews' | 'problem'>;
type Read = { dataset: Dataset; report: ReadReport };

const attempt = ({ reader, progress }: ReadingJob, { files, options }: Request) =>
  reader.dataset(files, options, progress);

const hasCorrections = (options: ReadOptions = {}) => Object.values(options).some((one) => one !== undefined);

/** Reads the files with these corrections, and opens them if that gives the dataset `id`. */
async function openedAs(context: ReadingJob, request: Request, id: string, options?: ReadOptions) {
  if (!hasCorrections(options)) return false;
  const corrected = { ...request, options: { ...request.options, ...options } };
  const result = await attempt(context, corrected);
  const found = 'dataset' in result && result.dataset.fingerprint === id;
  if (found) await open(context, corrected, result);
  return found;
}

async function read(context: ReadingJob, request: Request): Promise<void> {
  const { awaited } = useSession.getState();
  if (awaited && (await openedAs(context, request, awaited.data.id, linkedOptions(awaited, request.files))))
    return;
  const [result] = await Promise.all([attempt(context, request), loadLibrary()]);
  if ('problem' in result) return refuse(context, request, result);

  // Files that were corrected earlier are read that way again, and so find their work.
  const id = result.dataset.fingerprint;
  const asGiven = request.id || hasCorrections(request.options) || entryOf(id) || awaited?.data.id === id;
  const successor = asGiven ? undefined : successorOf(id);
  if (successor && (await openedAs(context, request, successor.id, successor.options)))
    notify('info', `“${successor.name}” was read with your earlier corrections, which are under Data.`);
  else await open(context, request, result);
}

/** The draft of the dataset on the screen, if the page still holds its files. */
function openDraft(): Draft | undefined {
  const { open: draft } = useDrafts.getState();
  return draft?.id === useView.getState().data.id ? draft : undefined;
}

async function refuse(
  context: ReadingJob,
  request: Request,
  refusal: Pick<Draft, 'previews' | 'question'> & { problem: string },
): Promise<void> {
  const { problem, previews, question } = refusal;
  const draft = openDraft();
  const onlyLabels =
    previews.length > 0 && previews.every(({ use }) => use === 'titles' || use === 'attributes');
  if (onlyLabels && !request.id && draft) return read(context, withFiles(draft, request.files));
  useDrafts.setState({ refused: { ...request, ...refusal } });
  if (question?.choices.length || useView.getState().view === 'data') return;
  const show = { label: 'Show the choices', run: () => setView({ view: 'data' }) };
  notify('error', problem, previews.length ? show : undefined);
}

/** Opens what was read, in place of the dataset that the same draft gave before. */
async function open(context: ReadingJob, request: Request, { dataset: fresh, report }: Read): Promise<void> {
  const { fingerprint: id, name } = fresh;
  const corrects = request.id && request.id !== id;
  const [stored, corrected] = await Promise.all([
    loadDataset(id),
    corrects ? loadDataset(request.id!) : undefined,
  ]);
  const earlier = [stored, corrected, request.first].flatMap((one) => (one ? labelsOn(one, fresh) : []));
  const joined = joinLabels(
    earlier.reduce((all, one) => joinLabels(all, one).dataset, earlier[0] ?? fresh),
    fresh,
  );
  const { dataset } = joined;

  const replaced = corrected && entryOf(corrected.fingerprint);
  const formerly = [
    ...(entryOf(id)?.formerly ?? []),
    ...(replaced ? [replaced.id, ...(replaced.formerly ?? [])] : []),
  ];
  const { options, stamp } = request;
  const entry = {
    id,
    name,
    report,
    options,
    stamp,
    openedAt: Date.now(),
    formerly: [...new Set(formerly)].filter((one) => one !== id),
  };
  const { awaited } = useSession.getState();
  dismissPassing();
  const elsewhere = useView.getState().view !== 'data';
  const { stored: saving } = await openArrival({ dataset, entry, corrected }, context.signal);

  const origin = request.id ? undefined : { first: dataset, known: Boolean(stored) };
  useDrafts.setState({
    open: { ...request, ...origin, previews: report.files, problem: undefined, id },
    refused: undefined,
  });
  if (useView.getState().view === 'learn') setView({ view: 'explore' });
  const remarks = [
    ...warningsOf(report),
    ...(report.example ? [`The first row reads: ${report.example}`] : []),
  ];
  const size = `${name} has ${counted(dataset.userIds.length, 'user')} and ${counted(dataset.itemIds.length, 'item')}.`;
  if (elsewhere && remarks.length) notify('info', [size, ...remarks].join(' '));
  if (awaited) compareWithLink(awaited, { dataset, report });
  if (joined.changes.length || (joined.lacks && options.skip?.length)) offerLabels(joined, fresh);
  await saving;
}

/** Asks whether the titles and attributes of `fresh` should replace the stored ones. */
function offerLabels({ dataset: kept, changes }: JoinedLabels, fresh: Dataset): void {
  async function relabel(dataset: Dataset): Promise<void> {
    const entry = entryOf(dataset.fingerprint);
    if (entry) await openArrival({ dataset, entry });
    useDrafts.setState(({ open: draft }) => ({ open: draft && { ...draft, first: undefined } }));
  }
  const found = changes.length
    ? `The files change ${formatCount(changes.length)} of the stored titles and attributes, such as “${changes[0].from}” to “${changes[0].to}”.`
    : 'The files lack some of the stored titles and attributes.';
  notify('info', `${found} The stored ones are kept.`, {
    label: 'Replace them',
    async run() {
      await relabel(changes.length ? joinLabels(fresh, kept).dataset : fresh);
      offerUndo('The titles and attributes are now those of the files.', () => relabel(kept));
    },
  });
}

/** Says how the files differ from those that a link was made with, and offers to take what is lacking. */
function compareWithLink(link: ViewState, { dataset, report }: Read): void {
  const { rows, labels } = linkedFiles(link);
  const add = { label: 'Add files…', pick: openFiles };
  if (dataset.fingerprint === link.data.id) {
    const absent = lacking(labels, report.files);
    const given = report.files.filter(({ use }) => use === 'titles' || use === 'attributes');
    if (absent.length && given.length < labels.length)
      notify('info', `The link was made with the titles or attributes of ${listed(absent)} too.`, add);
    return;
  }
  const absent = lacking(rows, report.files);
  notify(
    'info',
    `This is not the “${link.data.name}” that the link was made with, so its numbers will differ.${absent.length ? ` The link needs ${listed(absent)}.` : ''}`,
    absent.length && absent.length < rows.length ? add : { label: 'Open another…', pick: openFiles },
  );
}

const withFiles = (draft: Draft, added: InputFile[]): Request => ({
  ...draft,
  files: [...draft.files.filter(({ path }) => !added.some((file) => file.path === path)), ...added],
});

/** The open draft, if it has some of the files that a link needs and `files` are more of them. */
function draftToComplete(files: InputFile[]): Draft | undefined {
  const draft = openDraft();
  const { rows } = linkedFiles(useSession.getState().awaited);
  const absent = lacking(rows, draft?.previews ?? []);
  const completes = absent.length < rows.length && files.some(({ path }) => absent.includes(baseName(path)));
  // A dataset that the user had before is not the link's to replace.
  return draft && completes ? { ...draft, id: draft.known ? undefined : draft.id } : undefined;
}

export async function openAny(context: ReadingJob, request: Request): Promise<void> {
  const { files } = request;
  if (!files.length) throw new Refusal('There are no files to open.');
  const project = files.find((file) => !file.found && isProject(file));
  if (project) {
    if (files.length > 1) throw new Refusal(`${project.path} is a whole project. Open it alone.`);
    return (await import('../work/project')).openProject(project, context.signal);
  }
  const partial = draftToComplete(files);
  if (partial) return read(context, withFiles(partial, files));
  const { dataset } = useSession.getState();
  // What the server was started on is no model of whichever dataset happens to be open.
  const ids =
    dataset && request.stamp === undefined
      ? { userIds: dataset.userIds, itemIds: dataset.itemIds }
      : undefined;
  const drop = await context.reader.dropKind(files, ids);
  if (drop.kind !== 'either')
    return drop.kind === 'model' ? readModel(context, files) : read(context, request);
  askModelOrDataset(files, drop.file, () => reading('Reading files', (later) => read(later, request)));
}

/** Opens whatever was dropped or picked: a dataset, titles for the open one, a model or a project. */
export const openFiles = (files: InputFile[] | Promise<InputFile[]>): Promise<void> =>
  reading('Reading files', async (context) => openAny(context, { files: await files, options: {} }));

/** Reads a draft again with other options, and perhaps more files. */
export function correct(draft: Draft, change: ReadOptions, added: InputFile[] = []): Promise<void> {
  const next = {
    ...draft,
    ...withFiles(draft, added),
    options: { ...draft.options, ...change },
  };
  // The controls show the change at once, so that a second one builds on it.
  useDrafts.setState(draft.problem ? { refused: next } : { open: next });
  return reading('Reading files', (context) => read(context, next)).then(() => {
    const { open: shown, refused } = useDrafts.getState();
    if (shown === next && !useSession.getState().reading) useDrafts.setState({ open: draft });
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
