import './explore.css';
import { useDeferredValue, useMemo, useState } from 'react';
import { hitsAmong } from '../../core/measures/measures';
import { portfoliosOf, type UserPortfolios } from '../../core/policies/userCase';
import { sides } from '../../core/portfolio/switch';
import { isImport, labelOf, listOn } from '../../engine/study';
import { sideNames } from '../../reports/wording';
import { plottedLists } from '../../figures/plane/plotted';
import { fitDomain } from '../../figures/plane/RiskPlot';
import { setView } from '../../state/view';
import { useUser, useAnalysis } from '../shared/analysis';
import { later } from '../shared/later';
import { BlendList } from './BlendList';
import { Lists } from './Lists';
import { Plot } from './Plot';
import { useBlend } from './useBlend';
import { Verdict } from './Verdict';

const MoreFigures = later(async () => (await import('./Below')).MoreFigures);
const MoreFindings = later(async () => (await import('./Below')).MoreFindings);

export function Explore() {
  const { study, portfolios } = useAnalysis();
  const { id, user } = useUser();
  const userPortfolios = useMemo(
    () => (user < 0 ? undefined : portfoliosOf(portfolios, user)),
    [portfolios, user],
  );
  if (userPortfolios) return <UserView user={user} userPortfolios={userPortfolios} />;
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
function UserView({ user, userPortfolios }: { user: number; userPortfolios: UserPortfolios }) {
  const { study, portfolios, heldOut } = useAnalysis();
  const [lit, setLit] = useState<string>();
  const lists = useMemo(
    () => plottedLists(userPortfolios, sideNames(study), study.dataset.titles),
    [userPortfolios, study],
  );
  const { blend, usual } = useBlend(user, userPortfolios);
  const shown = useMemo(() => (blend ? [...lists, blend.list] : lists), [lists, blend]);
  const home = useMemo(
    () => fitDomain(usual ? [...lists, usual.list] : lists, portfolios.defaultB),
    [lists, usual, portfolios],
  );
  // The plot and the verdict are painted first, and what lies below them once its code has come.
  const whole = useDeferredValue(true, false);
  const lighting = { lit, onLight: setLit };

  return (
    <div className="explore" aria-busy={!whole}>
      <div className="figures">
        <Plot lists={shown} home={home} {...lighting} />
        {whole && <MoreFigures lists={lists} user={user} userPortfolios={userPortfolios} {...lighting} />}
      </div>
      <div className="findings">
        <Verdict userPortfolios={userPortfolios} user={user} />
        <Lists lists={lists} user={user} userPortfolios={userPortfolios} {...lighting} />
        {blend && <BlendList list={blend.list} hits={hitsAmong(heldOut, user, blend.items)} {...lighting} />}
        {whole && <MoreFindings user={user} userPortfolios={userPortfolios} />}
      </div>
    </div>
  );
}
