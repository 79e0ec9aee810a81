/** A file that was dropped, picked or named. It can be posted to a worker without copying its bytes. */
export interface InputFile {
  path: string;
  blob: Blob;
  /** Found in a folder or archive, so it may have nothing to do with its neighbours. */
  found?: boolean;
}

export const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;
