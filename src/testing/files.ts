import { readDataset } from '../io/read/readDataset';

/** Input files from a map of paths to text or bytes. A path with a slash was found in a folder. */
export const filesOf = (contents) =>
  Object.entries(contents).map(([path, body]) => ({
    path,
    blob: new Blob([body]),
    found: path.includes('/'),
  }));

/** Reads one file's text, or a map of files. */
export const read = (contents, options = {}) =>
  readDataset(filesOf(typeof contents === 'string' ? { 'data.csv': contents } : contents), options);

/** A dataset's ratings as "user item value", or its comparisons as "user item other value". */
export function rowsOf({ userIds, itemIds, ratings, pairs, scale }) {
  const { offsets, item, other, value } = scale.feedback === 'pairs' ? pairs : ratings;
  return userIds.flatMap((id, user) =>
    Array.from({ length: offsets[user + 1] - offsets[user] }, (_, k) => {
      const row = offsets[user] + k;
      return [id, itemIds[item[row]], ...(other ? [itemIds[other[row]]] : []), value[row]].join(' ');
    }),
  );
}

export const rowsIn = async (contents, options) => rowsOf((await read(contents, options)).dataset);
