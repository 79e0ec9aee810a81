import { learnedDefaultB } from '../../core/estimators/learned';
import { canBlend } from '../study';
import { blendLists, usualBlendBs } from '../tasks/learned';
import type { PolicyKind } from './policyKind';

/** The best of several models' items, by the learned estimator. */
export interface Blend {
  kind: 'blend';
  b: number;
}

export const blendPolicy = (b = learnedDefaultB): Blend => ({ kind: 'blend', b });

export const blend: PolicyKind<Blend> = {
  label: (_, { b }) => (b === learnedDefaultB ? 'Blend' : `Blend at b = ${b}`),
  lists: (study, stage, { b }, n) => blendLists(study, stage, b, n),
  followsB: ({ b }) => b !== learnedDefaultB,
  compared: (study) => (canBlend(study) ? [blendPolicy()] : []),
  challengers: (study) => (canBlend(study) ? usualBlendBs.map(blendPolicy) : []),
};
