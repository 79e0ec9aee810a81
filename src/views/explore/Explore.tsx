import './explore.css';
import { useDeferredValue, useMemo, useState } from 'react';
import { caseAt, rivalsOf, type Rivals } from '../../core/policies/userCase';
import { sides } from '../../core/portfolio/switch';
import { isPersonal, labelOf, listOn, unitsOf } from '../../engine/study';
import { sideNames } from '../../engine/wording';
import { plottedRivals } from '../../figures/plane/plotted';
import { fitDomain } from '../../figures/plane/RiskPlot';
import { setView } from '../../state/view';
import { LiveRiskPlot } from '../shared/LiveRiskPlot';
import { RankedList } from '../shared/RankedList';
import { useRiskAversion, useUser, useWorkbench } from '../shared/workbench';
import { BlendList } from './BlendList';
import { FourCases } from './FourCases';
import { HeldOut } from './HeldOut';
import { History } from './History';
import { Remarks } from './Remarks';
import { Strips } from './Strips';
import { useBlend } from './useBlend';
import { Verdict } from './Verdict';
import { hitsAmong } from '../../core/measures/measures';

export function Explore() {
  const { study, portfolios } = useWorkbench();
  const { id, user } = useUser();
  const rivals = useMemo(() => (user < 0 ? undefined : rivalsOf(portfolios, user)), [portfolios, user]);
  if (rivals) return <UserView user={user} rivals={rivals} />;
  return (
    <div className="waiting">
      <h2>{user < 0 ? 'No such user' : 'Nothing left to recommend'}</h2>
      <p>
        {user < 0
          ? `${study.dataset.name} has no user “${id}”.`
          : `User ${id} has already rated every item that has an estimate.`}
      </p>
      <button type="button" onClick={() => setView({ user: undefined })}>
        Show a clear example
      </button>
    </div>
  );
}

function UserView({ user, rivals }: { user: number; rivals: Rivals }) {
  const { study, portfolios, heldOut } = useWorkbench();
  const { b, range, dragTo } = useRiskAversion();
  const [lit, setLit] = useState<string>();
  const lists = useMemo(() => plottedRivals(rivals, sideNames(study), study.dataset.titles), [rivals, study]);
  const units = useMemo(() => unitsOf(study), [study]);
  const { blend, usual } = useBlend(user, rivals);
  const shown = useMemo(() => (blend ? [...lists, blend.list] : lists), [lists, blend]);
  const home = useMemo(
    () => fitDomain(usual ? [...lists, usual.list] : lists, portfolios.defaultB),
    [lists, usual, portfolios],
  );
  const hits = (items: ArrayLike<number>) => hitsAmong(heldOut, user, items);
  const found = caseAt(rivals, b);
  // The plot and the verdict are painted first, and what lies below them a moment later.
  const whole = useDeferredValue(true, false);
  const lighting = { lit, onLight: setLit };

  return (
    <div className="explore" aria-busy={!whole}>
      <div className="figures">
        <h2 className="unseen">Reward and risk</h2>
        <LiveRiskPlot
          heading={
            <p className="aside">
              Each curve is the best that mixing a list’s items can offer; up and left is better. Drag a ring
              along it.
            </p>
          }
          lists={shown}
          units={units}
          home={home}
          b={b}
          range={range}
          onB={dragTo}
          {...lighting}
        />
        {whole && (
          <>
            <Strips lists={lists} {...lighting} />
            <FourCases />
          </>
        )}
      </div>
      <div className="findings">
        <Verdict found={found} user={user} units={units} />
        <div className="lists">
          {sides.map((side, k) => (
            <RankedList
              key={side}
              list={lists[k]}
              b={b}
              note={
                !isPersonal(listOn(study, 'popular')) &&
                labelOf(study, listOn(study, rivals.fallback ? 'popular' : side))
              }
              hits={hits(rivals[side].items)}
              {...lighting}
            />
          ))}
        </div>
        {blend && <BlendList list={blend.list} hits={hits(blend.items)} {...lighting} />}
        {whole && (
          <>
            <HeldOut user={user} rivals={rivals} />
            <Remarks rivals={rivals} />
            <History user={user} />
          </>
        )}
      </div>
    </div>
  );
}
