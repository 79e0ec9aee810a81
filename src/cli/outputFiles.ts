import { renameSync, rmSync } from 'node:fs';
import { access, constants, mkdir, readlink, realpath, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../core/refusal';
import { causeOf, modelSpec, openInputs, openPaths, usedFiles } from '../api/files';

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** The same for every path and link that leads to one file. */
async function identityOf(path: string): Promise<string> {
  const stats = await statOf(path);
  return stats ? `${stats.dev} ${stats.ino}` : destinationOf(path);
}

/** Where a write to `path` lands, through any links, even if nothing is there yet. */
async function destinationOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
    const folder = await destinationOf(dirname(path));
    const target = await readlink(path).catch(() => undefined);
    return target === undefined ? join(folder, basename(path)) : destinationOf(resolve(folder, target));
  }
}

/** A pipe or a device, such as /dev/stdout, cannot be replaced and is written as it is. */
const isStream = async (path: string) =>
  /^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path) || (await statOf(path))?.isFile() === false;

const writing = <T>(path: string, work: () => Promise<T>) =>
  work().catch((error: unknown) => {
    throw error instanceof Refusal ? error : new Refusal(`Cannot write ${path}: ${causeOf(error)}.`);
  });

/** The flags that name files to read, beside those of the dataset. */
interface InputFlags {
  settings?: string;
  exclude?: string[];
  available?: string;
  model?: string[];
  fitModel?: string[];
}

/** Whether a command reads the file with this identity. A file that merely lies in the dataset's folder is not read. */
async function isInput(identity: string, paths: string[], flags: InputFlags): Promise<boolean> {
  const among = async (files: { path: string }[]) =>
    (await Promise.all(files.map(({ path }) => identityOf(path)))).includes(identity);
  // A model may be a built-in one, and no path.
  const models = [...(flags.model ?? []), ...(flags.fitModel ?? [])].map((spec) => modelSpec(spec).path);
  for (const path of [...models, ...(flags.exclude ?? []), flags.available ?? '', flags.settings ?? ''])
    if (await among(await openPaths([path]).catch(() => []))) return true;
  const { files, options } = await openInputs(paths, flags);
  if (await among(files.filter(({ found }) => !found))) return true;
  return (await among(files)) && among(await usedFiles(files, options).catch(() => files));
}

async function checkWritable(path: string, makesFolder: boolean): Promise<void> {
  if (!path) throw new Refusal('An output needs a name.');
  const stats = await statOf(path);
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw new Refusal(`Cannot write ${path}: it is a folder.`);
  if (stats) await access(path, constants.W_OK);
  if (await isStream(path)) return;
  let folder = dirname(await destinationOf(path));
  while (makesFolder && !(await statOf(folder))) folder = dirname(folder);
  if (!(await statOf(folder)))
    throw new Refusal(`Cannot write ${path}: there is no folder ${dirname(path)}.`);
  await access(folder, constants.W_OK);
}

/** Refuses, before any work, outputs that cannot be written, that are one file, or that the command reads. */
export async function checkOutputs(
  outputs: (string | undefined)[],
  paths: string[],
  flags: InputFlags,
  { makesFolder = false } = {},
): Promise<void> {
  const taken = new Map<string, string>();
  for (const path of outputs.filter((output) => output !== undefined)) {
    await writing(path, () => checkWritable(path, makesFolder));
    const [identity, stats] = [await identityOf(path), await statOf(path)];
    if (stats && !stats.isFile()) continue;
    if (taken.has(identity))
      throw new Refusal(`Two outputs would be written to ${taken.get(identity)}. Give each its own file.`);
    taken.set(identity, path);
    if (stats && (await isInput(identity, paths, flags)))
      throw new Refusal(`${path} is an input, and is never written. Choose another name for the output.`);
  }
}

export interface OutputFile {
  path: string;
  contents: string | Uint8Array | Iterable<string>;
}

const interruptions = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes all of the files or none: each is made under a hidden name, and they take their places together. */
export async function writeOutputs(files: OutputFile[]): Promise<void> {
  const staged: { path: string; partial: string; destination: string }[] = [];
  function tidy(): void {
    for (const signal of interruptions) process.off(signal, interrupt);
    for (const { partial } of staged) rmSync(partial, { force: true });
  }
  function interrupt(signal: NodeJS.Signals): void {
    tidy();
    process.kill(process.pid, signal);
  }
  for (const signal of interruptions) process.on(signal, interrupt);
  try {
    for (const { path, contents } of files) {
      await writing(path, async () => {
        if (await isStream(path)) return writeFile(path, contents);
        const destination = await destinationOf(path);
        const partial = join(dirname(destination), `.tangency-${process.pid}-${staged.length}.partial`);
        await mkdir(dirname(destination), { recursive: true });
        staged.push({ path, partial, destination });
        const earlier = await statOf(destination);
        await writeFile(partial, contents, { flush: true, mode: earlier && Number(earlier.mode) });
      });
    }
    // In one turn, so that no signal is handled between two of them.
    await Promise.all(
      staged.map(({ path, partial, destination }) =>
        writing(path, async () => renameSync(partial, destination)),
      ),
    );
  } finally {
    tidy();
  }
}
