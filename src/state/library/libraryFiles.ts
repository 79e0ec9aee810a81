import { create } from 'zustand';
import type { Dataset } from '../../core/data/dataset';
import { counted, formatCount } from '../../core/numbers';
import { Refusal } from '../../core/refusal';
import { withLabels } from '../../io/read/building/buildDataset';
import type { Question } from '../../io/read/doubts/question';
import { warningsOf } from '../../io/read/doubts/warnings';
import { baseName, isProject, type InputFile } from '../../io/read/files/inputFile';
import type { ReadOptions } from '../../io/read/options';
import type { FileReport, ReadReport } from '../../io/read/report';
import { earlierFingerprint, partialFingerprints } from '../formats/earlierFingerprint';
import { lacking, linkedFiles, linkedOptions, listed } from '../needs';
import { dismissPassing, notify, offerUndo, useSession } from '../session';
import { referenceTo, setView, useView, type ViewState } from '../view';
import { besides, filled, labelled, labelsOf, merged, type LabelColumns } from './labels';
import { entryOf, loadDataset, loadLibrary, successorOf, useLibrary, type LibraryEntry } from './library';
import { askModelOrDataset, readModel } from './libraryImports';
import { reading, type ReadingJob } from './libraryReading';
import { openArrival } from './open';

/** Files of this visit and how they are read. The files themselves are never stored. */
export interface Draft {
  files: InputFile[];
  options: ReadOptions;
  previews: FileReport[];
  /** The dataset that they last gave. */
  id?: string;
  /** The dataset that a correction of them replaces. It is not `id` while they give one that was stored apart. */
  own?: string;
  /** It was in the library before they were opened. */
  known?: boolean;
  /** They only add titles or attributes to the stored dataset `id`. */
  labelsOnly?: boolean;
  /** The titles and attributes that they last gave, which a correction takes back. */
  given?: LabelColumns;
  /** Those that came from elsewhere, which neither a correction nor a filter touches. */
  kept?: LabelColumns;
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

async function attempt({ reader, progress }: ReadingJob, { files, options, labelsOnly, id }: Request) {
  if (!labelsOnly) return reader.dataset(files, options, progress);
  const [stored, { report }] = [(await loadDataset(id!))!, entryOf(id)!];
  const added = await reader.labels(files, options, { itemIds: stored.itemIds, family: stored.family });
  if ('problem' in added) return added;
  const others = report.files.filter(({ path }) => !added.files.some((file) => file.path === path));
  return {
    dataset: withLabels(stored, added.labels),
    report: { ...report, files: [...others, ...added.files] },
  };
}

const hasCorrections = (options: ReadOptions = {}) => Object.values(options).some((one) => one !== undefined);

/** Reads the files with these corrections, and opens them if that gives the dataset `id`. */
async function openedAs(context: ReadingJob, request: Request, id: string, options?: ReadOptions) {
  if (!hasCorrections(options)) return false;
  const corrected = { ...request, options: { ...request.options, ...options } };
  const result = await attempt(context, corrected);
  const found = 'dataset' in result && [...idsOf(result.dataset), storedInPart(result.dataset)].includes(id);
  if (found) await open(context, corrected, result);
  return found;
}

const idsOf = (dataset: Dataset) => [dataset.fingerprint, earlierFingerprint(dataset)];

async function read(context: ReadingJob, request: Request): Promise<void> {
  const { awaited } = useSession.getState();
  if (awaited && (await openedAs(context, request, awaited.data.id, linkedOptions(awaited, request.files))))
    return;
  const [result] = await Promise.all([attempt(context, request), loadLibrary()]);
  if ('problem' in result) return refuse(context, request, result);

  const { dataset, report } = result;
  const [id, earlierId] = idsOf(dataset);
  if (request.id || hasCorrections(request.options) || [id, earlierId].includes(awaited?.data.id ?? ''))
    return open(context, request, result);

  // Earlier versions read the rows that are now left out, so their links and their stored work are of those too.
  const dirt = report.skipCauses?.flatMap((cause) => cause.dirt ?? []) ?? [];
  const asBefore = (options?: ReadOptions) =>
    dirt.length ? { keep: [...new Set(dirt)], ...options } : options;
  if (
    awaited &&
    dirt.length &&
    (await openedAs(context, request, awaited.data.id, asBefore(linkedOptions(awaited, request.files))))
  )
    return;

  // Files that were corrected earlier are read that way again, and so find their work.
  const entry =
    entryOf(id) ??
    successorOf(id) ??
    successorOf(earlierId) ??
    useLibrary.getState().entries.find(({ converted, name }) => converted && name === dataset.name);
  const options = entry?.converted && entry.id !== id ? asBefore(entry.options) : entry?.options;
  if (entry && (await openedAs(context, request, entry.id, options)))
    notify('info', `“${entry.name}” was read as it was before. Its corrections are under Data.`);
  else await open(context, request, result);
}

/** The draft of the dataset on the screen, if the page still holds its files. */
function openDraft(): Draft | undefined {
  const { open: draft } = useDrafts.getState();
  return draft?.id === useView.getState().data.id ? draft : undefined;
}

/** Where titles for the dataset on the screen go: beside its files, or after a reload to the stored dataset. */
export function draftForLabels(): Draft | undefined {
  const id = entryOf(useView.getState().data.id)?.id;
  return (
    openDraft() ?? (id ? { files: [], options: {}, previews: [], id, own: id, labelsOnly: true } : undefined)
  );
}

async function refuse(
  context: ReadingJob,
  request: Request,
  refusal: Pick<Draft, 'previews' | 'question'> & { problem: string },
): Promise<void> {
  const { problem, previews, question } = refusal;
  const draft = draftForLabels();
  const onlyLabels =
    previews.length > 0 && previews.every(({ use }) => use === 'titles' || use === 'attributes');
  if (onlyLabels && !request.id && draft) {
    const { encoding = draft.options.encoding } = request.options;
    return read(context, { ...withFiles(draft, request.files), options: { ...draft.options, encoding } });
  }
  useDrafts.setState({ refused: { ...request, ...refusal } });
  if (question?.choices.length || useView.getState().view === 'data') return;
  const show = { label: 'Show the choices', run: () => setView({ view: 'data' }) };
  notify('error', problem, previews.length ? show : undefined);
}

/** Earlier formats stored less of a log than its files give today. Those are then a correction of it. */
const storedInPart = (dataset: Dataset) => partialFingerprints(dataset).find((id) => entryOf(id)?.converted);

function entryFor(
  { dataset, report }: Read,
  { options, stamp }: Request,
  replaced?: LibraryEntry,
): LibraryEntry {
  const { fingerprint: id, name } = dataset;
  const ids = replaced
    ? [replaced.id, replaced.earlierId ?? [], replaced.formerly ?? []].flat()
    : entryOf(id)?.formerly;
  const formerly = [...new Set(ids)].filter((one) => one !== id);
  return { id, name, report, options, stamp, openedAt: Date.now(), formerly };
}

/**
 * Opens what was read. A new dataset takes the place of the draft's own. One that is stored already replaces nothing,
 * and is not the draft's to replace later.
 */
async function open(context: ReadingJob, request: Request, result: Read): Promise<void> {
  const { dataset: fresh, report } = result;
  const { fingerprint: id, name } = fresh;
  const present = entryOf(id);
  const apart = present && request.id && request.own !== id;
  const replaced = present ? undefined : entryOf(request.id ? request.own : storedInPart(fresh));
  const stored = await loadDataset(replaced?.id ?? id);

  const given = labelsOf(fresh);
  const kept = merged(request.kept, stored && besides(labelsOf(stored), request.given ?? given));
  const { labels, changes } = filled(kept, given);
  const dataset = apart ? stored! : labelled(fresh, labels);
  const entry = apart
    ? present
    : request.labelsOnly
      ? { ...present!, report }
      : entryFor(result, request, replaced);

  const link = useSession.getState().awaited;
  const awaited = link && idsOf(fresh).includes(link.data.id) ? { ...link, data: referenceTo(fresh) } : link;
  useSession.setState({ awaited });
  dismissPassing();
  const elsewhere = useView.getState().view !== 'data';
  const { stored: saving } = await openArrival(
    { dataset, entry, corrected: replaced && stored },
    context.signal,
  );
  const previews = report.files.filter(
    ({ path }) => !request.labelsOnly || request.files.some((file) => path.startsWith(file.path)),
  );
  useDrafts.setState({
    open: {
      known: Boolean(stored),
      ...request,
      ...(!apart && { own: id, given, kept: besides(kept, given) }),
      previews,
      problem: undefined,
      id,
    },
    refused: undefined,
  });
  if (useView.getState().view === 'learn') setView({ view: 'explore' });
  const remarks = [
    ...warningsOf(report, true),
    ...(report.example ? [`The first row reads: ${report.example}`] : []),
  ];
  const size = `${name} has ${counted(dataset.userIds.length, 'user')} and ${counted(dataset.itemIds.length, 'item')}.`;
  if (request.labelsOnly)
    notify(
      'info',
      `The files give titles to ${formatCount(given.get('titles')!.size)} of ${counted(dataset.itemIds.length, 'item')}.`,
    );
  else if (elsewhere && remarks.length) notify('info', [size, ...remarks].join(' '));
  if (apart)
    notify(
      'info',
      `Read this way, the files are “${present.name}”, which is shown with its own work. No dataset was replaced.`,
    );
  else if (changes.length) offerLabels(changes, dataset, labelled(fresh, merged(kept, given)));
  if (awaited) compareWithLink(awaited, { dataset, report });
  await saving;
}

/** Asks whether the files' titles and attributes should replace the stored ones that they contradict. */
function offerLabels(changes: { from: string; to: string }[], asStored: Dataset, asGiven: Dataset): void {
  async function relabel(dataset: Dataset): Promise<void> {
    const entry = entryOf(dataset.fingerprint);
    if (entry) await openArrival({ dataset, entry });
    useDrafts.setState(({ open: draft }) => ({ open: draft && { ...draft, kept: undefined } }));
  }
  const [{ from, to }] = changes;
  notify(
    'info',
    `The files change ${formatCount(changes.length)} of the stored titles and attributes, such as “${from}” to “${to}”. The stored ones are kept.`,
    {
      label: 'Replace them',
      async run() {
        await relabel(asGiven);
        offerUndo('The titles and attributes are now those of the files.', () => relabel(asStored));
      },
    },
  );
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
  // New files correct nothing, so they take no labels back.
  given: added.length ? undefined : draft.given,
  files: [...draft.files.filter(({ path }) => !added.some((file) => file.path === path)), ...added],
});

/** The open draft, if it has some of the files that a link needs and `files` are more of them. */
function draftToComplete(files: InputFile[]): Draft | undefined {
  const draft = openDraft();
  const { rows } = linkedFiles(useSession.getState().awaited);
  const absent = lacking(rows, draft?.previews ?? []);
  const completes = absent.length < rows.length && files.some(({ path }) => absent.includes(baseName(path)));
  // A dataset that the user had before is not the link's to replace.
  return draft && completes && !draft.labelsOnly
    ? { ...draft, own: draft.known ? undefined : draft.own }
    : undefined;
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
