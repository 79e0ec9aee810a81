import './results.css';
import { lazy } from 'react';
import { presetSettings, type Preset } from '../../engine/settings';
import { useStudy } from '../../state/useStudy';
import { setSettings } from '../../state/view';
import { WorkbenchGate } from '../shell/Gates';
import { PolicyResults } from './PolicyResults';

const PairwiseResults = lazy(async () => ({
  default: (await import('./pairwise/PairwiseResults')).PairwiseResults,
}));

const protocols: [Preset, string][] = [
  ['none', 'What to serve'],
  ['zhang', 'Reproduce Zhang et al.'],
  ['kalloori', 'Reproduce Kalloori and Li'],
];

export function Results() {
  const study = useStudy()!;
  const { preset } = study.settings;
  const choices = (
    <div className="row" role="group" aria-label="Preset">
      {protocols.map(([name, words]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === preset}
          onClick={() => name !== preset && setSettings(presetSettings(name, study.dataset))}
        >
          {words}
        </button>
      ))}
    </div>
  );
  // Given-N makes its own splits, and has no b.
  if (preset === 'kalloori') {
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
