import { useState } from 'react';
import { caseAt, type UserCase, type UserPortfolios } from '../../../core/policies/userCase';
import { ruleNames, type RuleName } from '../../../core/portfolio/switch';
import { unitsOf } from '../../../engine/papers/zhang/estimator';
import { servesPopular } from '../../../engine/plan/plan';
import { whyPopular } from '../../../reports/plan';
import {
  describeRepairs,
  fallbackSentence,
  ruleComparison,
  ruleTitle,
  servedSide,
  verdictSentence,
} from '../../../reports/rules';
import { sideNames, verdictTitle } from '../../../reports/wording';
import { setSettings, useView } from '../../../state/view';
import { useAnalysis, usePlan } from '../../shared/analysis';
import { Term } from '../../shared/controls/Term';
import { pointing } from '../../shared/pointing';
import { ToneMark } from '../../shared/ToneMark';
import css from '../explore.module.css';
import { Answer } from '../Layout';
import { WithTerms } from '../terms';
import { RuleRecord } from './RuleRecord';

/** The list that this user gets, and what each rule makes of the two. */
export function Verdict({ userPortfolios }: { userPortfolios: UserPortfolios }) {
  const { study } = useAnalysis();
  const { b, plan } = usePlan();
  const rule = useView((view) => view.settings.rule);
  const names = sideNames(study);
  const found = caseAt(userPortfolios, b);
  const side = plan ? servedSide(found, plan) : found.choices[rule];
  const sentence = userPortfolios.fallback
    ? fallbackSentence(study)
    : verdictSentence(found, rule, names, unitsOf(study));
  return (
    <>
      <Answer tone={side} headline={verdictTitle(names, side)}>
        {plan && servesPopular(plan) && <p>{whyPopular(plan)} Set a b to follow the rule all the same.</p>}
        <p className={css.sentence}>
          <WithTerms>{sentence}</WithTerms>
        </p>
      </Answer>
      <div className={css.verdict}>
        {!userPortfolios.fallback && <Rule found={found} rule={rule} b={b} />}
        <div className={`well ${css.advice}`}>
          <RuleRecord rule={rule} />
        </div>
      </div>
      {describeRepairs(study, userPortfolios).map((words) => (
        <p key={words} className="aside">
          {words}
        </p>
      ))}
    </>
  );
}

/** The choice among the five rules, and what one compared. */
function Rule({ found, rule, b }: { found: UserCase; rule: RuleName; b: number }) {
  const { study } = useAnalysis();
  const [pointed, setPointed] = useState<RuleName>();
  const names = sideNames(study);
  const shown = pointed ?? rule;
  return (
    <div>
      <div className={css.rules} role="group" aria-label="Switch rule">
        {ruleNames.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === rule}
            aria-label={`${name}: ${names[found.choices[name]]}`}
            aria-describedby="rule-comparison"
            onClick={() => setSettings({ rule: name })}
            {...pointing(name, setPointed)}
          >
            <ToneMark tone={found.choices[name]} /> {name}
          </button>
        ))}
      </div>
      <p id="rule-comparison" className="aside">
        Judged by{' '}
        <Term
          meaning="A rule chooses between the two large marks. Quad, which the thin lines draw, takes from each list’s reward μ its risk σ, squared and weighed by b."
          lesson="switching"
        >
          {ruleTitle(shown)}
        </Term>
        {ruleComparison(found, shown, b, names, unitsOf(study))}
      </p>
    </div>
  );
}
