import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { messageOf, Refusal } from '../core/refusal';
import type { InputFile } from '../io/read/inputFile';
import { checkFileCount, checkSize } from '../io/read/sources';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
};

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
      throw new Refusal(
        `Cannot open ${error.path ?? path}: ${causes[error.code ?? ''] ?? messageOf(error)}.`,
      );
    });
  }
  return files;
}
