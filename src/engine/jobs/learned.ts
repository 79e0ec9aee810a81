import type { Slice } from '../../core/data/slice';
import { serveBlend, valuePool } from '../../core/learned/blend';
import { fitHitModel } from '../../core/learned/hitModel';
import type { LearnedEstimator } from '../../core/learned/learnedEstimator';
import type { Signals } from '../../core/learned/signals';
import type { Lists } from '../../core/models/model';
import { reliableWinner } from '../../core/policies/challenge';
import type { Progress } from '../../core/progress';

export const hitModel = (input: { signals: Signals; known: Slice; heldOut: Slice }, progress: Progress) =>
  fitHitModel(input.signals, input.known, input.heldOut, progress);

interface Pooled {
  estimator: LearnedEstimator;
  known: Slice;
  n: number;
}

export const blendLists = (
  { estimator, known, popular, n, b }: Pooled & { popular: Lists; b: number },
  progress: Progress,
) => serveBlend(estimator, known, popular, n, b, progress);

export const userPool = ({ estimator, known, user, n }: Pooled & { user: number }) =>
  valuePool(estimator, known, user, n);

export const challenge = (input: { incumbent: Float64Array; challengers: Float64Array[] }) =>
  reliableWinner(input.incumbent, input.challengers);
