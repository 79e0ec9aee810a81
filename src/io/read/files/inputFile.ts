/** A file that was dropped, picked or named. It can be posted to a worker without copying its bytes. */
export interface InputFile {
  path: string;
  blob: Blob;
  /** Found in a folder or archive, so it may have nothing to do with its neighbours. */
  found?: boolean;
}

export const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

/** The file's name without its extension, or the nearest folder's where the name is as `generic` as `ratings.csv`. */
export const nameFrom = (path: string, generic: RegExp): string | undefined =>
  path
    .split(/[\\/]/)
    .map((part) => part.replace(/(\.[a-z]\w*)?(\.gz)?$/i, ''))
    .findLast((name) => !/^\.*$/.test(name) && !generic.test(name));

/** A saved project holds a dataset, but is not read as one. */
export const isProject = ({ path }: InputFile): boolean => /\.tangency$/i.test(path);
