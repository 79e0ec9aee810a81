import type { Dataset } from '../core/data/dataset';
import type { Import } from '../core/models/imported';
import { Refusal } from '../core/refusal';
import { demo } from '../engine/tasks/demo';
import { counted } from '../engine/wording';
import { summarize } from '../io/read/report';
import { engine } from '../workers/engine';
import { resolvedView } from './address';
import { getAnswers, setAnswers, type Answers } from './answers';
import { load, save, type LibraryEntry } from './library';
import { fromLink, toLink } from './link';
import { damaged, readProject, writeProject } from './projectFile';
import { importsFit } from './projectSchema';
import { notify, useSession } from './session';
import { referenceTo, showDataset } from './source';
import { useView } from './view';

export const projectExtension = '.tangency';

/** The open work as a file. */
export function saveProject(dataset: Dataset): Promise<Blob> {
  return writeProject({
    link: toLink({ ...resolvedView(), embed: undefined }),
    dataset: dataset.synthetic ? undefined : dataset,
    imports: useSession.getState().imports,
    answers: getAnswers(dataset),
  });
}

/** The project's models, then those that only this browser has. One whose name is taken gets a number. */
function joinImports(own: Import[], earlier: Import[]): Import[] {
  const joined = [...own];
  for (const entry of earlier) {
    if (own.some(({ fingerprint }) => fingerprint === entry.fingerprint)) continue;
    let { name } = entry;
    for (let count = 2; joined.some((other) => other.name === name); count++) name = `${entry.name} ${count}`;
    joined.push({ ...entry, name });
  }
  return joined;
}

/** Answers that only this browser has are kept, ahead of the project's, which so have the last word on a pair. */
function joinAnswers(dataset: Dataset, own: Answers): void {
  const words = ({ first, second, reply }: Answers[number]) => JSON.stringify([first, second, reply]);
  const saved = new Set(own.map(words));
  const kept = getAnswers(dataset).filter((answer) => !saved.has(words(answer)));
  if (own.length) setAnswers(dataset, [...kept, ...own]);
  if (kept.length)
    notify('info', `Try it also keeps ${counted(kept.length, 'answer')} that the project does not have.`);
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

/** Opens a project file. It throws a `Refusal`, or stops at `signal`, before anything of the open work has changed. */
export async function openProject(
  { path, blob }: { path: string; blob: Blob },
  signal?: AbortSignal,
): Promise<void> {
  const project = await readProject(path, blob);
  const dataset = project.dataset ?? (await engine.get(demo));
  const { id } = referenceTo(dataset);
  const { state, remarks } = fromLink(project.link);
  if (state.data.id !== id)
    throw remarks.length ? new Refusal(`${path}: ${remarks[0]}`) : damaged(path, 'its view is of other data');
  if (!importsFit(project.imports, dataset)) throw damaged(path, 'its models do not fit its dataset');
  const [earlier = [], entry] = await Promise.all([load('imports', id), load('entries', id)]);
  signal?.throwIfAborted();

  const imports = joinImports(project.imports, earlier);
  useSession.setState({ notices: [] });
  joinAnswers(dataset, project.answers);
  useView.setState({ ...state, theme: useView.getState().theme, embed: undefined }, true);
  showDataset(dataset, imports);
  for (const remark of remarks) notify('info', remark);
  await save(id, {
    imports: imports.length ? imports : undefined,
    ...(project.dataset && { datasets: dataset, entries: entry ?? entryFor(dataset, path) }),
  });
}
