import { underPaper } from '../../engine/papers/zhang/estimator';
import { datasetName, describePin, describeProtocol } from '../../reports/caption';
import { pinOf } from '../../reports/casePanels';
import { resolvedView } from '../../state/address';
import { chosenB } from '../../state/protocol';
import { useSession } from '../../state/session';
import { useView } from '../../state/view';

/** A figure's title, with as much of dataset, user, model, b and seed as its view depends on. */
export function captionFor(title: string): string {
  const { view, settings, user } = resolvedView();
  const { dataset, imports, resolved } = useSession.getState();
  if (!dataset || view === 'learn') return `${title}.`;
  if (view === 'data') return `${title}. Data: ${datasetName(dataset)}.`;
  if (view === 'try') return `${title}. Data: ${datasetName(dataset)}, seed ${settings.seed}.`;
  const b = chosenB(useView.getState()) ?? resolved.b;
  const own = { dataset, imports, settings };
  const study = view === 'papers' ? underPaper(own) : own;
  return [
    `${title}.`,
    b && describePin(study, { ...pinOf(study, '', b), user: view === 'explore' ? user : undefined }),
    describeProtocol(study),
  ]
    .filter(Boolean)
    .join(' ');
}
