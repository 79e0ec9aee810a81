import { departures } from '../../engine/protocols/protocolOf';
import { protocols } from '../../engine/protocols/protocols';
import { kallooriSection } from '../../reports/kalloori';
import { leaveProtocol, tryProtocol } from '../../state/protocol';
import { useStudy } from '../../state/useStudy';
import { later } from '../shared/later';
import { WithAnalysis } from '../shell/WithAnalysis';
import { ZhangResults } from './ZhangResults';
import css from '../results/results.module.css';

const PairwiseResults = later(async () => (await import('./pairwise/PairwiseResults')).PairwiseResults);

/** Do the two papers hold? */
export function Papers() {
  const study = useStudy()!;
  const { dataset, settings } = study;
  const followed = departures(study).length ? undefined : settings.preset;
  const choose = (name: string) => (name === 'advice' ? leaveProtocol(dataset) : tryProtocol(name, dataset));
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
            {name === 'advice' ? 'With your settings' : `Reproduce ${label}`}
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
  if (kallooriSection.applies(study)) {
    return (
      <div className={`page ${css.results}`}>
        {head}
        <PairwiseResults study={study} />
      </div>
    );
  }
  return (
    <WithAnalysis inPapers>
      <div className={`page ${css.results}`}>
        {head}
        <ZhangResults />
      </div>
    </WithAnalysis>
  );
}
