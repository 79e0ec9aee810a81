import type { Factors, Lists } from './model';

/** Factors by the dataset's indices. `hasUser` and `hasItem` are 0 where the files had no row. */
export interface ImportedFactors extends Factors {
  kind: 'factors';
  hasUser: Uint8Array;
  hasItem: Uint8Array;
}

/** Lists as the files gave them, seen items included. `mu` and `sigma` follow `item`, in the file's units. */
export interface ImportedLists extends Lists {
  kind: 'lists';
  mu?: Float32Array;
  sigma?: Float32Array;
}

export type ImportedOutput = ImportedFactors | ImportedLists;

/** A model trained elsewhere: on the training slice, on training less validation (`fit`), or once on each. */
export interface Import {
  /** What settings, pins and links call it: its first name. It outlives a renaming. */
  id: string;
  name: string;
  fingerprint: string;
  /** A fingerprint of the training rows that it was imported under. Under others it is left out of every comparison. */
  split?: string;
  train?: ImportedOutput;
  fit?: ImportedOutput;
}
