import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { messageOf, Refusal } from '../core/refusal';
import { checkPlan } from '../io/read/doubts/checkPlan';
import { questionIn } from '../io/read/doubts/question';
import { pathOf, type Entry } from '../io/read/files/entry';
import { isProject, type InputFile } from '../io/read/files/inputFile';
import { checkFileCount, checkSize } from '../io/read/files/limits';
import { parseReadOptions, readOptionsSchema, type ReadOptions } from '../io/read/options';
import { planFiles } from '../io/read/plan';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
  ENOTDIR: 'a part of the path is no folder',
  ELOOP: 'its links lead in a circle',
  ENAMETOOLONG: 'the name is too long',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the size that the system allows',
};

/** Why a file could not be read or written, in plain words. */
export const causeOf = (error: unknown): string =>
  causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

/** The parts of `--model [NAME=]PATH`. */
export function modelSpec(spec: string): { name?: string; path: string } {
  const [, name, path] = /^(?:([^=/\\]+)=)?(.*)$/s.exec(spec)!;
  return { name, path };
}

/** The named files, and those in the named folders. Paths stay as they were typed. */
export async function openPaths(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  const open = async (path: string, found: boolean): Promise<void> => {
    const stats = await stat(path);
    if (stats.isDirectory()) {
      for (const entry of await readdir(path, { withFileTypes: true })) {
        const inner = `${path.replace(/[\\/]+$/, '')}/${entry.name}`;
        // A link to a folder could lead in a circle.
        const usable = entry.isDirectory() || (await stat(inner).catch(() => undefined))?.isFile();
        if (usable && !entry.name.startsWith('.')) await open(inner, true);
      }
      return;
    }
    if (!stats.isFile()) throw new Refusal(`${path} is a pipe or device. Save its contents to a file first.`);
    checkSize(path, stats.size);
    checkFileCount(files.push({ path, blob: await openAsBlob(path), found }));
  };
  for (const path of paths) {
    await open(path, false).catch((error: NodeJS.ErrnoException) => {
      if (error instanceof Refusal) throw error;
      throw new Refusal(`Cannot open ${error.path ?? path}: ${causeOf(error)}.`);
    });
  }
  return files;
}

/** The reading options among a command's parsed flags. */
export const readOptionsIn = (flags: object): ReadOptions =>
  parseReadOptions(
    Object.fromEntries(
      Object.entries(flags).filter(([name]) => Object.hasOwn(readOptionsSchema.entries, name)),
    ),
  );

/** The files to read and how, from a command's arguments and parsed flags. */
export async function openInputs(
  paths: string[],
  flags: object,
): Promise<{ files: InputFile[]; options: ReadOptions }> {
  const options = readOptionsIn(flags);
  return { files: await openPaths(options.test === undefined ? paths : [...paths, options.test]), options };
}

/** Those of the files that are part of the dataset. */
export async function usedFiles(files: InputFile[], options: ReadOptions): Promise<InputFile[]> {
  if (files.length === 1 && isProject(files[0])) return files;
  const entries = await planFiles(files, options);
  const asked = pageQuestion(entries, options);
  const parts = entries.flatMap((entry) =>
    entry.use !== 'unused' || asked?.startsWith(pathOf(entry)) ? entry.parts : [],
  );
  const used = new Set(parts.flatMap(({ path }) => [path, path.replace(/(\.zip)\/.*/i, '$1')]));
  return files.filter(({ path }) => used.has(path));
}

/** Refuses files that cannot be read, unless the page can offer choices. Then it gives the question's cause. */
function pageQuestion(entries: Entry[], options: ReadOptions): string | undefined {
  try {
    checkPlan(entries, options);
    return undefined;
  } catch (error) {
    const question = questionIn(error);
    if (question?.choices.length) return question.cause;
    throw error;
  }
}
