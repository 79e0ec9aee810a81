import { memo } from 'react';
import { meanOf } from '../../../core/measures/statistics';
import { formatChange } from '../../../core/numbers';
import { sides, type RuleName } from '../../../core/portfolio/switch';
import { labelOf, listOn, whyNoValidation } from '../../../engine/models/listIds';
import { ruleCheck } from '../../../engine/papers/zhang/ruleCheck';
import { mainMeasureOf } from '../../../engine/protocols/protocolOf';
import { formatRange } from '../../../reports/scoreTables';
import { useAnalysis, useSettledB, useSlowTask } from '../../shared/analysis';
import css from '../explore.module.css';

/** What the rule does over all users, so that a harmful one is not taken for advice. */
export const RuleRecord = memo(function RuleRecord({ rule }: { rule: RuleName }) {
  const { study } = useAnalysis();
  const settledB = useSettledB();
  const { value, args, stale, error } = useSlowTask(ruleCheck, settledB, rule);
  const [model, baseline] = sides.map((side) => labelOf(study, listOn(study, side)));
  // A record for another b or rule can stay while its successor comes, but not one for other models.
  if (!value || args?.[0] !== study)
    return (
      <p className="aside">
        {whyNoValidation(study) ?? error?.message ?? `Checking ${rule} on validation data…`}
      </p>
    );
  const measure = mainMeasureOf(study);
  const column = value.measures.indexOf(measure);
  const [scores, base] = [value.rows[0].scores[column], meanOf(value.rows[0].scores[column])];
  const [, ofRule, ofBaseline] = value.rows.map(({ differences }) => differences?.[column]);
  if (!scores.length) return <p className="aside">The validation data is too small to judge {rule}.</p>;
  const { change, interval } = ofRule!;
  const effect = interval[1] < 0 ? 'hurts' : interval[0] > 0 ? 'helps' : 'makes no clear difference';
  return (
    <p aria-busy={stale}>
      <b className={effect === 'hurts' ? css.harm : undefined}>
        Over all users, {args[2]} {effect}:
      </b>{' '}
      {measure} {formatChange(change, base)} ({formatRange(ofRule!)}) against plain {model}, with reranking,
      on validation data.
      {ofBaseline && ofBaseline.change > 0 && (
        <b>
          {' '}
          Here {baseline} beats {model}, by {formatChange(ofBaseline.change, base).replace('+', '')}.
        </b>
      )}
    </p>
  );
});
