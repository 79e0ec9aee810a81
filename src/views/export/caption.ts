import { datasetName, describePin, describeProtocol } from '../../reports/caption';
import { pinOf } from '../../reports/casePanels';
import { resolvedView } from '../../state/address';
import { useSession } from '../../state/session';

/** A figure's title, with as much of dataset, user, model, b and seed as its view depends on. */
export function captionFor(title: string): string {
  const { view, settings, user } = resolvedView();
  const { dataset, imports } = useSession.getState();
  if (!dataset || view === 'learn') return `${title}.`;
  if (view === 'data') return `${title}. Data: ${datasetName(dataset)}.`;
  if (view === 'try') return `${title}. Data: ${datasetName(dataset)}, seed ${settings.seed}.`;
  const { b } = settings;
  const study = { dataset, imports, settings };
  return [
    `${title}.`,
    b && describePin(study, { ...pinOf(study, '', b), user: view === 'explore' ? user : undefined }),
    describeProtocol(study),
  ]
    .filter(Boolean)
    .join(' ');
}
