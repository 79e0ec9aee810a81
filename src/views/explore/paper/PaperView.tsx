import { useMemo, useState, type ComponentProps } from 'react';
import { portfoliosOf } from '../../../core/policies/userCase';
import { unitsOf } from '../../../engine/papers/zhang/estimator';
import type { PaperPlane } from '../../../engine/plan/plane';
import { fitDomain } from '../../../figures/plane/lists';
import { plottedLists } from '../../../figures/plane/plotted';
import { sideNames } from '../../../reports/wording';
import { useAnalysis, usePlan } from '../../shared/analysis';
import { LiveRiskPlot } from '../../shared/figure/LiveRiskPlot';
import { Layout } from '../Layout';
import { WithTerms } from '../terms';
import { FourCases } from './FourCases';
import { Lists } from './Lists';
import { Strips } from './Strips';
import { Verdict } from './Verdict';

/** Zhang et al.'s two lists, with their four cases and five rules. */
export function PaperView({ user }: { user: number }) {
  const { study, portfolios } = useAnalysis<PaperPlane>();
  const [lit, onLight] = useState<string>();
  const userPortfolios = useMemo(() => portfoliosOf(portfolios, user)!, [portfolios, user]);
  const lists = useMemo(
    () => plottedLists(userPortfolios, sideNames(study), study.dataset.titles),
    [userPortfolios, study],
  );
  const shared = { lists, lit, onLight };
  return (
    <Layout
      user={user}
      plot={<PaperPlot {...shared} />}
      figures={
        <>
          <Strips {...shared} />
          <FourCases />
        </>
      }
    >
      <Verdict userPortfolios={userPortfolios} />
      <Lists user={user} userPortfolios={userPortfolios} {...shared} />
    </Layout>
  );
}

const heading = (
  <p className="aside">
    <WithTerms>
      Up and left is better. Each large mark is the mix of a list’s items that is best at this b.
    </WithTerms>
  </p>
);

function PaperPlot(props: Pick<ComponentProps<typeof LiveRiskPlot>, 'lists' | 'lit' | 'onLight'>) {
  const { study, proposedB } = useAnalysis();
  const { b, range, dragTo } = usePlan();
  const units = useMemo(() => unitsOf(study), [study]);
  const home = useMemo(() => fitDomain(props.lists, proposedB), [props.lists, proposedB]);
  return <LiveRiskPlot heading={heading} {...{ units, home, b, range }} onB={dragTo} {...props} />;
}
