import { useState } from 'react';
import type { Units } from '../../core/estimators/estimator';
import { meanOf } from '../../core/measures/statistics';
import type { UserCase } from '../../core/policies/userCase';
import { ruleNames, rules, sides, type RuleName } from '../../core/portfolio/switch';
import { mainMeasureOf } from '../../engine/protocolOf';
import { labelOf, listOn, whyNoValidation } from '../../engine/study';
import { ruleCheck } from '../../engine/tasks/ruleCheck';
import { caseSentence, listName, sideNames, verdictTitle } from '../../engine/wording';
import { formatChange, formatInterval, formatPair } from '../../io/write/numbers';
import { setSettings, useView } from '../../state/view';
import { PinButton } from '../cases/PinButton';
import { ToneMark } from '../shared/ToneMark';
import { useRiskAversion, useSlowTask, useWorkbench } from '../shared/workbench';
import { AutoLine } from './AutoLine';

interface VerdictProps {
  found: UserCase;
  user: number;
  units: Units;
}

export function Verdict({ found, user, units }: VerdictProps) {
  const { study, portfolios } = useWorkbench();
  const { b } = useRiskAversion();
  const rule = useView((view) => view.settings.rule);
  const [pointed, setPointed] = useState<RuleName>();
  const names = sideNames(study);
  const fallback = portfolios.fallback[user] === 1;
  const choice = found.choices[rule];

  function comparison(name: RuleName): string {
    const { summary, criterion } = rules[name];
    if (!criterion) return `${name} ${summary}.`;
    const shown = (side: (typeof sides)[number]) =>
      (name === 'Var' ? 0 : units.offset) + units.factor * criterion.value(found[side], b);
    const [own, common] = formatPair(shown('personalized'), shown('popular'));
    return `${name} ${summary}: ${own} for ${listName(names, 'personalized')} against ${common}.`;
  }

  return (
    <section className="verdict stack" aria-label="Verdict">
      <div>
        <div className="row spread">
          <h2 className={choice}>
            {verdictTitle(names, choice)}{' '}
            <span className="aside">{fallback ? 'as a fallback' : `says ${rule}`}</span>
          </h2>
          <PinButton />
        </div>
        <p className="sentence">
          {fallback
            ? `${labelOf(study, study.settings.model)} has nothing to go on for this user, such as a liked item in the training data, so both lists are the popular one.`
            : caseSentence(found, names, units)}
        </p>
      </div>
      {!fallback && (
        <div>
          <div className="rules" role="group" aria-label="Switch rule">
            {ruleNames.map((name) => (
              <button
                key={name}
                type="button"
                aria-current={name === rule}
                aria-label={`${name}: ${names[found.choices[name]]}`}
                aria-describedby="rule-comparison"
                onClick={() => setSettings({ rule: name })}
                onPointerEnter={() => setPointed(name)}
                onFocus={() => setPointed(name)}
                onPointerLeave={() => setPointed(undefined)}
                onBlur={() => setPointed(undefined)}
              >
                <ToneMark tone={found.choices[name]} /> {name}
              </button>
            ))}
          </div>
          <p id="rule-comparison" className="aside">
            {comparison(pointed ?? rule)}
          </p>
        </div>
      )}
      <div className="well advice">
        <RuleRecord rule={rule} />
        {study.settings.preset !== 'zhang' && <AutoLine user={user} />}
      </div>
    </section>
  );
}

/** What the rule does over all users, so that a harmful one is not taken for advice. */
function RuleRecord({ rule }: { rule: RuleName }) {
  const { study } = useWorkbench();
  const { b, settledB } = useRiskAversion();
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
    <p aria-busy={stale || b !== settledB}>
      <b className={effect === 'hurts' ? 'harm' : undefined}>
        Over all users, {args[2]} {effect}:
      </b>{' '}
      {measure} {formatChange(change, base)} ({formatInterval(interval, base)}) against plain {model}, with
      reranking, on validation data.
      {ofBaseline && ofBaseline.change > 0 && (
        <b>
          {' '}
          Here {baseline} beats {model}, by {formatChange(ofBaseline.change, base).replace('+', '')}.
        </b>
      )}
    </p>
  );
}
