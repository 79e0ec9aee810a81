import { validation } from '../../core/data/split';
import type { Slice } from '../../core/data/slice';
import type { Import } from '../../core/models/imported';
import { fingerprintOf } from '../../io/read/building/fingerprint';
import { defineStep, type Task } from '../runtime/task';
import type { Study } from '../study';
import { known } from '../data/slices';

const rowsIn = ({ ratings, pairs }: Slice) =>
  fingerprintOf([ratings.offsets, ratings.item, pairs.offsets, pairs.item, pairs.other]);

const fingerprint = defineStep(
  'split fingerprint',
  ({ train, fit }: Record<'train' | 'fit', Slice>) => `${rowsIn(train)}/${rowsIn(fit)}`,
);

/** What `Import.split` holds: which rows are in `train`, a slash, and which are in `fit`. */
export const splitFingerprint = (study: Study): Task<string> =>
  fingerprint({ train: known(study, 'test'), fit: known(study, validation) });

export const sameTraining = (one: string, other: string): boolean =>
  one.split('/')[0] === other.split('/')[0];

/** The runs that were trained on the rows of `split`. On a fixed fold, another seed moves only the rows of `fit`. */
function runsUnder(entry: Import, split: string): Import | undefined {
  if (entry.split === split) return entry;
  return entry.train && sameTraining(entry.split ?? '', split) ? { ...entry, fit: undefined } : undefined;
}

/**
 * The study without the imports that were trained under another split: they would be scored on rows that they learned
 * from. While either split is unknown, an import is neither compared nor left out.
 */
export function withComparableImports(study: Study, split: string | undefined): Study {
  if (!study.imports.length) return study;
  const settled = study.imports.filter((entry) => split !== undefined && entry.split !== undefined);
  return {
    ...study,
    imports: settled.flatMap((entry) => runsUnder(entry, split!) ?? []),
    leftOut: settled.filter((entry) => !runsUnder(entry, split!)),
  };
}
