import { memo, useMemo } from 'react';
import type { Side } from '../../core/portfolio/switch';
import { listsAt } from '../../reports/heldOutResults';
import { useAnalysis, useSettledB } from '../shared/analysis';
import { Fold } from '../shared/controls/Fold';
import { GenreMix } from './GenreMix';
import { HeldOut } from './HeldOut';
import { History, HistoryTable } from './History';
import { Missed } from './Missed';
import { Remarks } from './Remarks';
import { useWhatIf } from './useWhatIf';

/** A user's two lists at the b of the last release. */
function useLists(user: number): Record<Side, number[]> {
  const analysis = useAnalysis();
  const b = useSettledB();
  return useMemo(() => listsAt(analysis, user, b), [analysis, user, b]);
}

/** What lies below the plot. */
export const MoreFigures = memo(function MoreFigures({ user }: { user: number }) {
  const lists = useLists(user);
  return !useWhatIf(user) && <GenreMix user={user} lists={lists} />;
});

/** What lies below the lists. What judges the real lists is left out of a what-if. */
export const MoreFindings = memo(function MoreFindings({ user }: { user: number }) {
  const lists = useLists(user);
  const real = !useWhatIf(user);
  return (
    <>
      <History user={user} />
      {real && <HeldOut user={user} lists={lists} />}
      <Fold id="history" title="History and misses">
        <HistoryTable user={user} />
        {real && <Missed user={user} lists={lists} />}
      </Fold>
      <Remarks />
    </>
  );
});
