import * as v from 'valibot';
import type { Dataset } from '../../core/data/dataset';
import type { Import } from '../../core/models/imported';
import { counted } from '../../core/numbers';
import { Refusal } from '../../core/refusal';
import { demo } from '../../engine/data/demo';
import { importId } from '../../engine/models/listIds';
import type { ListId } from '../../engine/settings/settings';
import { withFingerprint } from '../../io/read/building/buildDataset';
import { summarize } from '../../io/read/report';
import { engine } from '../../workers/engine';
import { resolvedView } from '../address';
import { workRows } from '../formats/databaseFormat';
import { earlierFingerprint, partialFingerprints } from '../formats/earlierFingerprint';
import { fromLink, toLink } from '../formats/link';
import { damaged, readProject, writeProject } from '../formats/projectFile';
import { importsFit } from '../formats/projectSchema';
import { importsOf, madeUnique, rowsOfNewImports } from '../library/imports';
import { withSplits } from '../library/importSplits';
import { filled, labelled, labelsOf } from '../library/labels';
import { entryOf, loadDataset, loadLibrary, namesakeOf, type LibraryEntry } from '../library/library';
import { openArrival } from '../library/open';
import { dismissPassing, notify, useSession } from '../session';
import { referenceTo, useView, type ViewState } from '../view';
import { adoptAnswers, answersBesides, getAnswers, rowsOfAnswers } from './answers';
import { caseStudyForLink, isVisitingPins, linkedSchema, rowsOfFirstPins, showOwnPins } from './pins';
import { loadWork, recordsOf } from './work';

export const projectExtension = '.tangency';

/** The open work as a file. */
export function saveProject(dataset: Dataset): Promise<Blob> {
  const view = resolvedView();
  const sections = { ...view.sections, cases: caseStudyForLink({ whole: true }) };
  return writeProject({
    link: toLink({ ...view, sections, embed: undefined }),
    dataset: dataset.synthetic ? undefined : dataset,
    imports: useSession.getState().imports,
    answers: getAnswers(dataset),
    figures: Object.fromEntries(recordsOf(view.data.id, 'figure')),
  });
}

/** The project's models that the browser lacks, and the id that each of its models has here. The browser's keep theirs. */
function joinImports(theirs: Import[], own: Import[]) {
  const added: Import[] = [];
  const ids = new Map<ListId, ListId>();
  for (const entry of theirs) {
    const same = own.filter(({ fingerprint }) => fingerprint === entry.fingerprint);
    const here = same.find(({ id }) => id === entry.id) ?? same[0] ?? madeUnique(entry, [...own, ...added]);
    if (!same.length) added.push(here);
    ids.set(importId(entry), importId(here));
  }
  return { added, follow: (model: ListId) => ids.get(model) ?? model };
}

/** The project's view, with its models called what they are called here. */
function viewHere(view: ViewState, follow: (model: ListId) => ListId) {
  const { settings, sections } = view;
  const { success, output } = v.safeParse(linkedSchema, sections.cases);
  const cases = success
    ? { ...output, pins: output.pins.map((pin) => ({ ...pin, model: follow(pin.model) })) }
    : undefined;
  return {
    cases,
    view: {
      ...view,
      settings: {
        ...settings,
        model: settings.model && follow(settings.model),
        baseline: settings.baseline && follow(settings.baseline),
      },
      sections: { ...sections, cases: cases ?? sections.cases, imports: undefined },
      theme: useView.getState().theme,
      embed: undefined,
    },
  };
}

const entryFor = (dataset: Dataset, file: string): LibraryEntry => ({
  id: dataset.fingerprint,
  name: dataset.name,
  openedAt: Date.now(),
  report: {
    ...summarize(dataset),
    merged: 0,
    filtered: 0,
    skipped: 0,
    skippedRows: [],
    notes: [`Opened from the project ${file}.`],
    files: [],
  },
});

/** A project's dataset under today's fingerprint. The browser may have more of the same log than an earlier format held. */
async function asOfToday(saved: Dataset, format: number): Promise<Dataset> {
  const dataset = withFingerprint(saved);
  const namesake = format < 3 && !entryOf(dataset.fingerprint) && namesakeOf(saved.fingerprint);
  const whole = namesake && (await loadDataset(namesake.id));
  return whole && partialFingerprints(whole).includes(dataset.fingerprint)
    ? withFingerprint({ ...saved, events: whole.events })
    : dataset;
}

/** Opens a project file. It throws a `Refusal`, or stops at `signal`, before anything of the open work has changed. */
export async function openProject(
  { path, blob }: { path: string; blob: Blob },
  signal?: AbortSignal,
): Promise<void> {
  const project = await readProject(path, blob);
  const { state, remarks } = fromLink(project.link);
  const saved = project.dataset ?? (await engine.get(demo(state.data.id)));
  if (state.data.id !== referenceTo(saved).id)
    throw remarks.length ? new Refusal(`${path}: ${remarks[0]}`) : damaged(path, 'its view is of other data');
  await loadLibrary();
  const dataset = await asOfToday(saved, project.format);
  const data = referenceTo(dataset);
  const { id } = data;
  if (!importsFit(project.imports, dataset)) throw damaged(path, 'its models do not fit its dataset');
  const [stored] = await Promise.all([loadDataset(id), loadWork(id)]);

  const { added, follow } = joinImports(
    await withSplits(project.imports, dataset, state.settings),
    importsOf(dataset),
  );
  const { view, cases } = viewHere({ ...state, data }, follow);
  const figures = Object.entries(project.figures).filter(([key]) => !recordsOf(id, 'figure').has(key));
  await adoptAnswers(id, earlierFingerprint(dataset));
  const kept = answersBesides(id, project.answers);
  const work = [
    ...rowsOfAnswers(id, project.answers),
    ...rowsOfNewImports(dataset, added),
    ...(cases ? rowsOfFirstPins(id, cases) : []),
    ...figures.flatMap(([key, edits]) => workRows([id, 'figure', key], edits)),
  ];
  const { stored: saving } = await openArrival(
    {
      dataset: stored ? labelled(dataset, filled(labelsOf(stored), labelsOf(dataset)).labels) : dataset,
      entry:
        project.dataset && (entryOf(id) ?? { ...entryFor(dataset, path), converted: project.format < 3 }),
      project: { view, work },
    },
    signal,
  );
  dismissPassing();
  if (!isVisitingPins()) showOwnPins();

  if (kept) notify('info', `Try it also keeps ${counted(kept, 'answer')} that the project does not have.`);
  for (const remark of remarks) notify('info', remark);
  await saving;
}
