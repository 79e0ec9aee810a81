import { Refusal } from '../../core/refusal';
import type { InputFile } from '../../io/read/files/inputFile';
import { checkFileCount } from '../../io/read/files/limits';

export const pickedFiles = (files: Iterable<File>): InputFile[] =>
  Array.from(files, (blob) => ({
    path: blob.webkitRelativePath || blob.name,
    blob,
    found: Boolean(blob.webkitRelativePath),
  }));

/** The files of a drop, with folders opened. Call it during the event: the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<InputFile[]> {
  const items = Array.from(transfer.items, (item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const files: InputFile[] = [];
  async function walk(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1);
    const unreadable = () => new Refusal(`The browser may not read ${path}.`);
    if (entry.isFile) {
      const blob = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, () => reject(unreadable())),
      );
      return checkFileCount(files.push({ path, blob, found: true }));
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () =>
      new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, () => reject(unreadable())),
      );
    for (let batch = await next(); batch.length; batch = await next()) {
      await Promise.all(batch.filter(({ name }) => !name.startsWith('.')).map(walk));
    }
  }
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) files.push(...pickedFiles([file]));
  }
  return files;
}
