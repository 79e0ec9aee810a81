import { History } from './History';
import { memo, useMemo } from 'react';
import type { Side } from '../../core/portfolio/switch';
import { listsAt } from '../../reports/heldOutResults';
import { useAnalysis, useSettledB } from '../shared/analysis';
import { Fold } from '../shared/controls/Fold';
import { GenreMix } from './GenreMix';
import { HeldOut } from './HeldOut';
import { Missed } from './Missed';
import { Remarks } from './Remarks';

/** A user's two lists at the b of the last release. */
function useLists(user: number): Record<Side, number[]> {
  const analysis = useAnalysis();
  const b = useSettledB();
  return useMemo(() => listsAt(analysis, user, b), [analysis, user, b]);
}

/** What lies below the plot. */
export const MoreFigures = memo(function MoreFigures({ user }: { user: number }) {
  return <GenreMix user={user} lists={useLists(user)} />;
});

/** What lies below the lists. */
export const MoreFindings = memo(function MoreFindings({ user }: { user: number }) {
  const lists = useLists(user);
  return (
    <>
      <HeldOut user={user} lists={lists} />
      <Fold id="history" title="History and misses">
        <History user={user} />
        <Missed user={user} lists={lists} />
      </Fold>
      <Remarks />
    </>
  );
});
