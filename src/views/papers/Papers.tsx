import type { ReactNode } from 'react';
import { departures } from '../../engine/protocols/protocolOf';
import { protocols } from '../../engine/protocols/protocols';
import { kallooriSection } from '../../reports/kalloori';
import { leaveProtocol, tryProtocol } from '../../state/protocol';
import { useStudy } from '../../state/useStudy';
import css from '../results/results.module.css';
import { WithAnalysis } from '../shell/WithAnalysis';
import { PairwiseResults } from './PairwiseResults';
import { ZhangResults } from './ZhangResults';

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
  const page = (results: ReactNode) => (
    <div className={`page ${css.results}`}>
      {head}
      {results}
    </div>
  );
  // Given-N makes its own splits, and has no b.
  if (kallooriSection.applies(study)) return page(<PairwiseResults study={study} />);
  return <WithAnalysis inPapers>{page(<ZhangResults />)}</WithAnalysis>;
}
