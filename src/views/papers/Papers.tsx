import '../results/results.css';
import { departures, protocolOf } from '../../engine/protocolOf';
import { protocols } from '../../engine/protocols/protocols';
import { leaveProtocol, tryProtocol } from '../../state/protocol';
import { useStudy } from '../../state/useStudy';
import { WithAnalysis } from '../shell/Prerequisites';
import { ZhangResults } from './ZhangResults';
import { later } from '../shared/later';

const PairwiseResults = later(async () => (await import('./pairwise/PairwiseResults')).PairwiseResults);

/** Do the two papers hold? */
export function Papers() {
  const study = useStudy()!;
  const { dataset, settings } = study;
  const followed = departures(study).length ? undefined : settings.preset;
  const choose = (name: string) => (name === 'none' ? leaveProtocol(dataset) : tryProtocol(name, dataset));
  const head = (
    <div className="stack">
      <div className="row" role="group" aria-label="Preset">
        {Object.entries(protocols).map(([name, { label }]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === followed}
            onClick={() => name !== followed && choose(name)}
          >
            {name === 'none' ? 'With your settings' : `Reproduce ${label}`}
          </button>
        ))}
      </div>
      <p className="aside">
        Zhang et al. rerank each list as a portfolio, and switch between the two by one of five rules.
        Kalloori and Li learn from pairwise preferences. A paper’s settings hold while you stay in this view.
      </p>
    </div>
  );
  // Given-N makes its own splits, and has no b.
  if (protocolOf(study).sections.includes('kalloori')) {
    return (
      <div className="page results">
        {head}
        <PairwiseResults study={study} />
      </div>
    );
  }
  return (
    <WithAnalysis>
      <div className="page results papers">
        {head}
        <ZhangResults />
      </div>
    </WithAnalysis>
  );
}
