import { Suspense, useState } from 'react';
import { caseAt, type UserPortfolios, type UserCase } from '../../core/policies/userCase';
import { ruleNames, type RuleName } from '../../core/portfolio/switch';
import { unitsOf } from '../../engine/study';
import { sideNames, verdictTitle } from '../../reports/wording';
import {
  comparesRules,
  describeBasis,
  fallbackSentence,
  ruleComparison,
  ruleTitle,
  verdictSentence,
} from '../../reports/verdict';
import { setSettings, useView } from '../../state/view';
import { PinButton } from '../cases/PinButton';
import { later } from '../shared/later';
import { Term } from '../shared/Term';
import { ToneMark } from '../shared/ToneMark';
import { useRiskAversion, useAnalysis } from '../shared/analysis';
import { Chance } from './Chance';
import { WithTerms } from './terms';

const RuleRecord = later(async () => (await import('./RuleRecord')).RuleRecord);

/** The one answer for this user, why it is given, and what it rests on. */
export function Verdict({ userPortfolios, user }: { userPortfolios: UserPortfolios; user: number }) {
  const { study, portfolios, untuned } = useAnalysis();
  const { b } = useRiskAversion();
  const rule = useView((view) => view.settings.rule);
  const names = sideNames(study);
  const found = caseAt(userPortfolios, b);
  const choice = found.choices[rule];

  return (
    <section className="verdict" aria-label="Verdict">
      <div className="row spread">
        <h2 className={choice}>
          {verdictTitle(names, choice)}{' '}
          <span className="aside">
            {userPortfolios.fallback ? 'as a fallback' : `for user ${study.dataset.userIds[user]}`}
          </span>
        </h2>
        <PinButton />
      </div>
      <p className="sentence">
        {userPortfolios.fallback ? (
          fallbackSentence(study)
        ) : (
          <WithTerms>{verdictSentence(found, rule, names, unitsOf(study))}</WithTerms>
        )}
      </p>
      {!userPortfolios.fallback && <Rule found={found} rule={rule} b={b} />}
      {comparesRules(study) ? (
        <div className="well advice">
          <Suspense fallback={<p aria-busy />}>
            <RuleRecord rule={rule} />
          </Suspense>
        </div>
      ) : (
        !userPortfolios.fallback && !found.sameItems && <Chance user={user} chosen={choice} />
      )}
      <p className="aside basis">
        {describeBasis(study, b, portfolios.defaultB)}
        {untuned && ' · not yet tuned'}
      </p>
    </section>
  );
}

/** What the rule compared and, with Zhang et al.'s method, the choice among their five. */
function Rule({ found, rule, b }: { found: UserCase; rule: RuleName; b: number }) {
  const { study } = useAnalysis();
  const [pointed, setPointed] = useState<RuleName>();
  const names = sideNames(study);
  const shown = pointed ?? rule;
  return (
    <div>
      {comparesRules(study) && (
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
      )}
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
