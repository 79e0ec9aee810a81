import type { OptPolicy } from '../../../core/policies/optima';
import { ruleNames, sides } from '../../../core/portfolio/switch';
import { importId, listOn, whyNoValidation } from '../../models/listIds';
import type { Task } from '../../runtime/task';
import { plainPolicy } from '../../scores/plain';
import type { Policy } from '../../scores/policy';
import { scoreTable, type ScoreTable } from '../../scores/tables';
import type { Study } from '../../study';
import { rerankPolicy, switchPolicy, type PolicyB } from './policies';

export const optPolicies: OptPolicy[] = [...sides, ...ruleNames, 'Golden'];

export const optPolicy = (name: OptPolicy, b: PolicyB): Policy =>
  name === 'Golden'
    ? { kind: 'golden', b }
    : name === 'personalized' || name === 'popular'
      ? rerankPolicy('Opt', name, b)
      : switchPolicy(name, b);

/** The rows of Zhang et al.'s Tables 1 and 3. The first is the personal model, which the rest are compared with. */
export const zhangPolicies = (study: Study, b: number): Policy[] => [
  ...sides.flatMap((side) => [plainPolicy(listOn(study, side)), rerankPolicy('Greedy', side, b)]),
  ...study.imports.map(importId).map(plainPolicy),
  ...optPolicies.map((name) => optPolicy(name, b)),
  ...(study.settings.adaptive && !whyNoValidation(study)
    ? optPolicies.map((name) => optPolicy(name, 'adaptive'))
    : []),
];

export function zhangTable(study: Study, b: number, more: Policy[] = []): Task<ScoreTable> {
  const policies = [...zhangPolicies(study, b), ...more];
  return scoreTable(study, 'test', policies, policies[0]);
}
