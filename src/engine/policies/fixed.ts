import { blend } from './blend';
import { plain } from './plain';
import type { PolicyKind } from './policyKind';
import { rerank } from './rerank';
import { switching } from './switch';

/** The kinds of policy that Auto chooses among, by the `kind` of their policies. */
export const fixedKinds = { plain, blend, rerank, switch: switching };

export type FixedPolicy = Parameters<(typeof fixedKinds)[keyof typeof fixedKinds]['label']>[1];

export const fixedKindOf = ({ kind }: FixedPolicy): PolicyKind<FixedPolicy> => fixedKinds[kind];
