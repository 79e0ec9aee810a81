// Bundled once for each checkout that is timed: `tangency` stands for its source.
// A job does its set-up, and gives the work to time.

import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { cutSlice } from 'tangency/core/data/slice';
import { bpr } from 'tangency/core/models/bpr';
import { ease } from 'tangency/core/models/ease';
import { ials } from 'tangency/core/models/ials';
import { itemKnn } from 'tangency/core/models/itemknn';
import { silent } from 'tangency/core/progress';
import { seeded } from 'tangency/core/random';
import { readDataset } from 'tangency/io/read/readDataset';

const models = { bpr, ease, ials, itemKnn };

/** All of a file's ratings, with 4 and 5 as likes. */
export async function load(path) {
  const { dataset } = await readDataset([{ path: basename(path), blob: await openAsBlob(path) }]);
  return cutSlice(dataset, () => true, 4, true);
}

export const fit =
  (slice, { model, settings }) =>
  () =>
    models[model].fit(slice, settings, seeded(1), silent);

export const grid =
  (slice, { model, settings, regularisations }) =>
  () => {
    const points = regularisations.map((regularisation) => ({ ...settings, regularisation }));
    if (models[model].fitEach)
      models[model].fitEach(
        slice,
        points,
        () => seeded(1),
        silent,
        () => {},
      );
    else for (const point of points) fit(slice, { model, settings: point })();
  };

export function top(slice, work) {
  const fitted = fit(slice, work)();
  return () => models[work.model].topK(fitted, slice, work.depth);
}
