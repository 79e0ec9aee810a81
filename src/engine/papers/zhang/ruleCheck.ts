import { validation } from '../../../core/data/split';
import { sides, type RuleName } from '../../../core/portfolio/switch';
import { listOn, whyNoValidation } from '../../models/listIds';
import type { Task } from '../../runtime/task';
import { plainPolicy } from '../../scores/plain';
import { scoreTable, type ScoreTable } from '../../scores/tables';
import type { Study } from '../../study';
import { switchPolicy } from './policies';

/** The personal model, the baseline and a rule on validation data, where they can inform a choice. */
export function ruleCheck(study: Study, b: number, rule: RuleName): Task<ScoreTable> | undefined {
  if (whyNoValidation(study)) return undefined;
  const [model, baseline] = sides.map((side) => plainPolicy(listOn(study, side)));
  return scoreTable(study, validation, [model, switchPolicy(rule, b), baseline], model);
}
