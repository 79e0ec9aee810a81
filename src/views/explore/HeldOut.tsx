import { memo } from 'react';
import { rowCount } from '../../core/data/sparse';
import type { UserPortfolios } from '../../core/policies/userCase';
import { heldOutResults } from '../../reports/heldOutResults';
import { isPairs } from '../../engine/study';
import { counted } from '../../io/write/numbers';
import { sideNames } from '../../reports/wording';
import { HeldOutBars } from '../../figures/HeldOutBars';
import { PageFigure } from '../shared/PageFigure';
import { useSettledB, useAnalysis } from '../shared/analysis';

export const HeldOut = memo(function HeldOut({
  user,
  userPortfolios,
}: {
  user: number;
  userPortfolios: UserPortfolios;
}) {
  const analysis = useAnalysis();
  const { study, heldOut } = analysis;
  const results = heldOutResults(study, analysis, user, userPortfolios, useSettledB());
  if (!results)
    return (
      <p className="aside">
        The held-out data has nothing that this user preferred, so their lists cannot be scored.
      </p>
    );
  const names = sideNames(study);
  const basis = isPairs(study)
    ? `on ${counted(rowCount(heldOut.pairs, user), 'comparison')}`
    : `✓ is a hit; ${counted(rowCount(heldOut.likes, user), 'item')} liked in the test data`;
  return (
    <PageFigure
      id="held-out"
      title="Held-out result"
      heading={
        <h3>
          What happened <span className="aside">{basis}</span>
        </h3>
      }
      height={4}
      draw={(frame) => (
        <HeldOutBars frame={frame} results={results} names={frame.standalone ? names : undefined} />
      )}
      data={() => ({
        columns: ['Measure', names.personalized, names.popular],
        rows: results.map(({ measure, personalized, popular }) => [measure, personalized, popular]),
      })}
    />
  );
});
