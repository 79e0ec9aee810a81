import './explore.css';
import { useDeferredValue, useMemo, useState } from 'react';
import { hitsAmong } from '../../core/measures/measures';
import { rivalsOf, type Rivals } from '../../core/policies/userCase';
import { sides } from '../../core/portfolio/switch';
import { isImport, labelOf, listOn } from '../../engine/study';
import { sideNames } from '../../engine/wording';
import { plottedRivals } from '../../figures/plane/plotted';
import { fitDomain } from '../../figures/plane/RiskPlot';
import { setView } from '../../state/view';
import { useUser, useWorkbench } from '../shared/workbench';
import { BlendList } from './BlendList';
import { FourCases } from './FourCases';
import { GenreMix } from './GenreMix';
import { HeldOut } from './HeldOut';
import { History } from './History';
import { Lists } from './Lists';
import { Missed } from './Missed';
import { Plot } from './Plot';
import { Remarks } from './Remarks';
import { Strips } from './Strips';
import { useBlend } from './useBlend';
import { Verdict } from './Verdict';

export function Explore() {
  const { study, portfolios } = useWorkbench();
  const { id, user } = useUser();
  const rivals = useMemo(() => (user < 0 ? undefined : rivalsOf(portfolios, user)), [portfolios, user]);
  if (rivals) return <UserView user={user} rivals={rivals} />;
  const imported = sides.map((side) => listOn(study, side)).find(isImport);
  return (
    <div className="waiting">
      <h2>{user < 0 ? 'No such user' : 'Nothing left to recommend'}</h2>
      <p>
        {user < 0
          ? `${study.dataset.name} has no user “${id}”.`
          : imported
            ? `${labelOf(study, imported)} lacks user ${id}, or lists only what they have seen.`
            : `User ${id} has already rated every item that has an estimate.`}
      </p>
      <button type="button" onClick={() => setView({ user: undefined })}>
        Show a clear example
      </button>
    </div>
  );
}

/** Only the parts that follow b read it, so that a drag draws nothing else again. */
function UserView({ user, rivals }: { user: number; rivals: Rivals }) {
  const { study, portfolios, heldOut } = useWorkbench();
  const [lit, setLit] = useState<string>();
  const lists = useMemo(() => plottedRivals(rivals, sideNames(study), study.dataset.titles), [rivals, study]);
  const { blend, usual } = useBlend(user, rivals);
  const shown = useMemo(() => (blend ? [...lists, blend.list] : lists), [lists, blend]);
  const home = useMemo(
    () => fitDomain(usual ? [...lists, usual.list] : lists, portfolios.defaultB),
    [lists, usual, portfolios],
  );
  // The plot and the verdict are painted first, and what lies below them a moment later.
  const whole = useDeferredValue(true, false);
  const lighting = { lit, onLight: setLit };

  return (
    <div className="explore" aria-busy={!whole}>
      <div className="figures">
        <Plot lists={shown} home={home} {...lighting} />
        {whole && (
          <>
            <Strips lists={lists} {...lighting} />
            <FourCases />
            <GenreMix user={user} rivals={rivals} />
          </>
        )}
      </div>
      <div className="findings">
        <Verdict rivals={rivals} user={user} />
        <Lists lists={lists} user={user} rivals={rivals} {...lighting} />
        {blend && <BlendList list={blend.list} hits={hitsAmong(heldOut, user, blend.items)} {...lighting} />}
        {whole && (
          <>
            <HeldOut user={user} rivals={rivals} />
            <Missed key={user} user={user} rivals={rivals} />
            <History user={user} />
            <Remarks rivals={rivals} />
          </>
        )}
      </div>
    </div>
  );
}
