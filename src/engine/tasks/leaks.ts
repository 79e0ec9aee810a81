import { greatest } from 'd3';
import { validation, type Stage } from '../../core/data/split';
import type { Import } from '../../core/models/imported';
import { formatChange } from '../../io/write/numbers';
import { all, derive, type Task } from '../runtime/task';
import { importId, isPairs, type Study } from '../study';
import { joinRows, mainMeasureOf, meanOf, measuresOf, modelRow } from './tables';

/** Honest models rarely lead the best built-in one by this share; a model that saw the answers does. */
const suspiciousLead = 0.15;
/** With fewer users who have a hit, a lead or a blank says little. */
const leastEvidence = 30;

function check(study: Study, entry: Import, stage: Stage): Task<string[]> {
  const references = isPairs(study) ? (['cpr', 'pop'] as const) : (['ease', 'ials', 'pop'] as const);
  const rows = joinRows([importId(entry), ...references].map((model) => modelRow(study, stage, model)));
  const measure = mainMeasureOf(study);
  const column = measuresOf(study).indexOf(measure);
  return derive('leak check', { rows, column }, ({ rows: [own, ...others] }) => {
    const best = greatest(others, ({ scores }) => meanOf(scores[column]))!;
    const [score, reference] = [own, best].map(({ scores }) => meanOf(scores[column]));
    if (best.scores[column].filter(Boolean).length < leastEvidence) return [];
    const opening = `${entry.name} seems to have seen the ${stage === 'test' ? 'test' : 'validation'} data`;
    const advice = `Train it on “${stage === 'test' ? 'train' : 'fit'}” as exported with these settings.`;
    if (score > (1 + suspiciousLead) * reference) {
      return [
        `${opening}: its ${measure} is ${formatChange(score - reference, reference)} against ${best.name}’s. ${advice}`,
      ];
    }
    return score < 0.01 * reference
      ? [`${opening}: its lists hold almost none of it, as if it had been left out as seen. ${advice}`]
      : [];
  });
}

/** Warnings about imports whose results are too good, or too bad, to come from the declared slice. */
export function leakWarnings(study: Study): Task<string[]> {
  const checks = study.imports.flatMap((entry) => [
    check(study, entry, 'test'),
    ...(entry.fit ? [check(study, entry, validation)] : []),
  ]);
  return derive('leak warnings', { checks: all(checks) }, (inputs) => inputs.checks.flat());
}
