import { validation } from '../../core/data/split';
import type { Measure } from '../../core/measures/measures';
import type { Comparison } from '../../core/measures/statistics';
import type { RuleName } from '../../core/portfolio/switch';
import { derive, type Task } from '../runtime/task';
import { labelOf, type Study } from '../study';
import {
  joinRows,
  mainMeasureOf,
  meanOf,
  modelRow,
  optName,
  optRows,
  tested,
  whyNoValidation,
} from './tables';

/** What a rule, and the baseline list alone, do over all users, against always serving the personal model. */
export interface RuleCheck {
  measure: Measure;
  /** The personal model's mean. */
  base: number;
  users: number;
  rule: Comparison;
  baseline?: Comparison;
}

/** Judged on validation data, so that it can inform a choice. */
export function ruleCheck(study: Study, b: number, rule: RuleName): Task<RuleCheck> | undefined {
  if (whyNoValidation(study)) return undefined;
  const { model, baseline } = study.settings;
  const names = [labelOf(model), labelOf(baseline), optName(study, rule)];
  const every = joinRows([
    modelRow(study, validation, model),
    modelRow(study, validation, baseline),
    optRows(study, validation, b),
  ]);
  const rows = derive('named rows', { every, names }, (inputs) =>
    inputs.every.filter(({ name }) => names.includes(name)),
  );
  return derive(
    'rule check',
    { table: tested(study, rows, names[0]), measure: mainMeasureOf(study) },
    ({ table, measure }) => {
      const column = table.measures.indexOf(measure);
      const scores = table.rows[0].scores[column];
      const [, second, third] = names.map((name) => table.comparisons.get(name)?.[column]);
      return { measure, base: meanOf(scores), users: scores.length, rule: third!, baseline: second };
    },
  );
}
