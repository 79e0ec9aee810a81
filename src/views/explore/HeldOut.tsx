import { memo } from 'react';
import { rowCount } from '../../core/data/sparse';
import { counted } from '../../core/numbers';
import type { Side } from '../../core/portfolio/switch';
import { isPairs } from '../../engine/study';
import { HeldOutBars } from '../../figures/HeldOutBars';
import { heldOutResults, outcomeFor } from '../../reports/heldOutResults';
import { outcomeNames } from '../../reports/plan';
import { sideNames } from '../../reports/wording';
import { useAnalysis } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';

export const HeldOut = memo(function HeldOut({
  user,
  lists,
}: {
  user: number;
  lists: Record<Side, number[]>;
}) {
  const { study, heldOut } = useAnalysis();
  const results = heldOutResults(study, heldOut, user, lists);
  if (!results)
    return (
      <p className="aside">
        The held-out data has nothing that this user preferred, so their lists cannot be scored.
      </p>
    );
  const names = sideNames(study);
  const outcome = outcomeNames(names)[outcomeFor(study, heldOut, user, lists)];
  const basis = isPairs(study) ? `on ${counted(rowCount(heldOut.pairs, user), 'comparison')}` : '✓ is a hit';
  return (
    <PageFigure
      id="held-out"
      title="Held-out result"
      heading={
        <h3>
          What happened: {outcome.toLowerCase()} <span className="aside">{basis}</span>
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
