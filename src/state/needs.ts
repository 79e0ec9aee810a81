import * as v from 'valibot';
import type { Import } from '../core/models/imported';
import { baseName, type InputFile } from '../io/read/files/inputFile';
import { readOptionsSchema, type ReadOptions } from '../io/read/options';
import type { FileReport } from '../io/read/report';
import type { LibraryEntry } from './library/library';
import type { ViewState } from './view';

/** The ids of the imports that `models` name and `imports` lacks. */
export const missingImports = (models: (string | null)[], imports: Import[]): string[] =>
  [...new Set(models)]
    .flatMap((model) => /^import:(.*)/s.exec(model ?? '')?.[1] ?? [])
    .filter((id) => !imports.some((entry) => entry.id === id));

/** The fingerprints, by id, of the imports that a link was made with and that have not been checked yet. */
export const linkedImports = ({ sections }: ViewState): Record<string, string> =>
  v.parse(v.fallback(v.record(v.string(), v.string()), {}), sections.imports);

const mostNames = 24;
const names = v.optional(v.pipe(v.array(v.string()), v.maxLength(mostNames)), []);

/** How a link's dataset was read: the names of the files of its rows and of its labels, and the corrections. */
const filesSchema = v.object({ rows: names, labels: names, options: v.optional(readOptionsSchema, {}) });
type LinkedFiles = v.InferOutput<typeof filesSchema>;

export const linkedFiles = (view: ViewState | undefined): LinkedFiles =>
  v.parse(v.fallback(filesSchema, { rows: [], labels: [], options: {} }), view?.sections.files);

/** What a link says of how a dataset was read, unless that was from one file as it is. It never holds a path. */
export function filesForLink({ report: { files }, options = {} }: LibraryEntry): LinkedFiles | undefined {
  const used = files.filter(({ use }) => use !== 'unused');
  const isRows = ({ use }: FileReport) => ['data', 'test', 'fold'].includes(use);
  const named = (some: FileReport[]) => some.map(({ path }) => baseName(path)).slice(0, mostNames);
  const { skip: _, test, ...corrections } = options;
  if (used.length < 2 && !Object.values(corrections).some((value) => value !== undefined)) return undefined;
  return {
    rows: named(used.filter(isRows)),
    labels: named(used.filter((file) => !isRows(file))),
    options: { ...corrections, test: test && named(used.filter(({ use }) => use === 'test'))[0] },
  };
}

/** The corrections of a link, as they apply to the reader's copies of its files. */
export function linkedOptions(view: ViewState, files: InputFile[]): ReadOptions {
  const { test, skip: _, ...options } = linkedFiles(view).options;
  const path = files.find((file) => baseName(file.path) === test)?.path;
  return path && files.length > 1 ? { ...options, test: path } : options;
}

/** Those of `wanted` that are not among `files`. */
export const lacking = (wanted: string[], files: { path: string }[]): string[] =>
  wanted.filter((name) => !files.some(({ path }) => baseName(path) === name));

/** Such as "a, b and c", or "a, b, c and 9 more". */
export const listed = (all: string[]): string =>
  new Intl.ListFormat('en-GB').format(all.length > 4 ? [...all.slice(0, 3), `${all.length - 3} more`] : all);
