import { sides } from '../../core/portfolio/switch';
import { isImport, labelOf, listOn } from '../../engine/models/listIds';
import { listsAt } from '../../reports/heldOutResults';
import { setView } from '../../state/view';
import { useAnalysis, useUser } from '../shared/analysis';
import { later } from '../shared/later';
import { MixExplorer } from './MixExplorer';

const PaperView = later(async () => (await import('./paper/PaperView')).PaperView);

export function Explore() {
  const analysis = useAnalysis();
  const { study } = analysis;
  const { id, user } = useUser();
  if (user >= 0 && sides.every((side) => listsAt(analysis, user, analysis.proposedB)[side].length))
    return 'mixes' in analysis ? <MixExplorer user={user} /> : <PaperView user={user} />;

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
