import { memo, useMemo } from 'react';
import { formatShare } from '../../../core/numbers';
import { countCases, trackOptima } from '../../../core/policies/optima';
import { portfoliosOf } from '../../../core/policies/userCase';
import { cases, type Case } from '../../../core/portfolio/switch';
import { unitsOf } from '../../../engine/papers/zhang/estimator';
import { examples } from '../../../engine/papers/zhang/examples';
import type { PaperPlane } from '../../../engine/plan/plane';
import { fitDomain } from '../../../figures/plane/lists';
import { plottedLists } from '../../../figures/plane/plotted';
import { RiskPlot } from '../../../figures/plane/RiskPlot';
import { caseName, sideNames } from '../../../reports/wording';
import { useTask } from '../../../state/useTask';
import { setView } from '../../../state/view';
import { useAnalysis, useSettledB, useUser } from '../../shared/analysis';
import { useFrame } from '../../shared/figure/useFrame';
import css from '../below.module.css';

/** The share of users in each case, with a small plot of its clearest user. */
export const FourCases = memo(function FourCases() {
  const { study, portfolios } = useAnalysis<PaperPlane>();
  const settledB = useSettledB();
  const { user } = useUser();
  const optima = useMemo(() => trackOptima(portfolios, undefined, false)(settledB), [portfolios, settledB]);
  const { value, args, stale } = useTask(examples, study, settledB);
  const counts = countCases(optima);
  const share = (kind: Case) => counts[kind] / optima.cases.length;
  return (
    <section className={css.fourCases} data-four-cases aria-label="The four cases">
      <h3>
        The four cases{' '}
        <span className="aside">
          share of all users at this b{share('tie') > 0 && ` (${formatShare(share('tie'))} tie)`}; choose one
          for a clear example
        </span>
      </h3>
      {cases.map((kind) => {
        const clearest = args?.[0] === study ? (value?.[kind] ?? []) : [];
        const next = clearest[(clearest.indexOf(user) + 1) % clearest.length];
        return (
          <button
            key={kind}
            type="button"
            aria-current={optima.cases[user] === kind}
            disabled={!stale && value && !clearest.length}
            onClick={() => next !== undefined && setView({ user: study.dataset.userIds[next] })}
          >
            <Thumbnail user={clearest[0]} b={typeof args?.[1] === 'number' ? args[1] : settledB} />
            <span>
              <b>{formatShare(share(kind))}</b>
              <span className="aside">{caseName(sideNames(study), kind)}</span>
            </span>
          </button>
        );
      })}
    </section>
  );
});

const Thumbnail = memo(function Thumbnail({ user, b }: { user: number | undefined; b: number }) {
  const { study, portfolios } = useAnalysis<PaperPlane>();
  const [frame, ref] = useFrame();
  const plot = useMemo(() => {
    const userPortfolios = user === undefined ? undefined : portfoliosOf(portfolios, user);
    const lists = userPortfolios && plottedLists(userPortfolios, sideNames(study), study.dataset.titles);
    return lists && { lists, domain: fitDomain(lists, b, Infinity), units: unitsOf(study) };
  }, [study, portfolios, user, b]);
  return (
    <span className={css.thumbnail} ref={ref} aria-hidden>
      {frame && plot && <RiskPlot frame={frame} b={b} bare {...plot} />}
    </span>
  );
});
