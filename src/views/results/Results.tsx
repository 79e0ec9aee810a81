import './results.css';
import { lazy } from 'react';
import { departures, protocolOf } from '../../engine/protocolOf';
import { protocols } from '../../engine/protocols/protocols';
import { presetSettings } from '../../engine/settings';
import { useStudy } from '../../state/useStudy';
import { setSettings } from '../../state/view';
import { WorkbenchGate } from '../shell/Gates';
import { PolicyResults } from './PolicyResults';

const PairwiseResults = lazy(async () => ({
  default: (await import('./pairwise/PairwiseResults')).PairwiseResults,
}));

export function Results() {
  const study = useStudy()!;
  const followed = departures(study).length ? undefined : study.settings.preset;
  const choices = (
    <div className="row" role="group" aria-label="Preset">
      {Object.entries(protocols).map(([name, { label, printed }]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === followed}
          onClick={() => name !== followed && setSettings(presetSettings(name, study.dataset))}
        >
          {printed ? `Reproduce ${label}` : label}
        </button>
      ))}
    </div>
  );
  // Given-N makes its own splits, and has no b.
  if (protocolOf(study).sections.includes('kalloori')) {
    return (
      <div className="page results">
        {choices}
        <PairwiseResults study={study} />
      </div>
    );
  }
  return (
    <WorkbenchGate>
      <div className="page results">
        {choices}
        <PolicyResults />
      </div>
    </WorkbenchGate>
  );
}
