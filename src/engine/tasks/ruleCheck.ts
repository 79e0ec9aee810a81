import { validation } from '../../core/data/split';
import { sides, type RuleName } from '../../core/portfolio/switch';
import { plainPolicy } from '../policies/plain';
import { switchPolicy } from '../policies/switch';
import type { Task } from '../runtime/task';
import { listOn, whyNoValidation, type Study } from '../study';
import { scoreTable, type ScoreTable } from './tables';

/** The personal model, the baseline and a rule on validation data, where they can inform a choice. */
export function ruleCheck(study: Study, b: number, rule: RuleName): Task<ScoreTable> | undefined {
  if (whyNoValidation(study)) return undefined;
  const [model, baseline] = sides.map((side) => plainPolicy(listOn(study, side)));
  return scoreTable(study, validation, [model, switchPolicy(rule, { b }), baseline], model);
}
