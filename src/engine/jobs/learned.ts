import type { Slice } from '../../core/data/slice';
import type { LearnedParts } from '../../core/estimators/learned';
import { serveBlend, valuePool } from '../../core/learned/blend';
import { fitHitModel, type Validation } from '../../core/learned/hitModel';
import type { Lists } from '../../core/models/model';
import type { Progress } from '../../core/progress';

export const hitModel = (input: { windows: Validation[] }, progress: Progress) =>
  fitHitModel(input.windows, progress);

interface Pooled {
  parts: LearnedParts;
  known: Slice;
  n: number;
}

export const blendLists = (
  { parts, known, popular, n, bs }: Pooled & { popular: Lists; bs: number[] },
  progress: Progress,
) => serveBlend(parts, known, popular, n, bs, progress);

export const userPool = ({ parts, known, user, n }: Pooled & { user: number }) =>
  valuePool(parts, known, user, n);
