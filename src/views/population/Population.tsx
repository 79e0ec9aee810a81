import './population.css';
import { useState } from 'react';
import { cases } from '../../core/portfolio/switch';
import { caseName, sideNames } from '../../reports/wording';
import { formatCount } from '../../io/write/numbers';
import { describeBasis } from '../../reports/verdict';
import { shownSegment } from '../../state/segment';
import { fresh, useTask } from '../../state/useTask';
import { CheckField, SelectField } from '../shared/fields';
import { IconButton } from '../shared/Icon';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { WhenReady } from '../shared/Waiting';
import { useAnalysis, AnalysisContext, type Analysis } from '../shared/analysis';
import { FacetFilter } from './FacetFilter';
import { filters } from './filters';
import { Choices, Means, Wins } from './Summaries';
import { aboutUsers, usePopulation, type AboutUsers } from './usePopulation';
import { UserMap } from './UserMap';
import { UserTable } from './UserTable';

export function Population() {
  const analysis = useAnalysis();
  const outcome = fresh(useTask(aboutUsers, analysis.study));
  const [last, setLast] = useState<{ about: AboutUsers; analysis: Analysis }>();
  if (outcome.value && (outcome.value !== last?.about || analysis !== last.analysis))
    setLast({ about: outcome.value, analysis });
  // Until the scores of a new analysis arrive, the view stays with the old one, to which its scores belong.
  return (
    <WhenReady outcome={{ value: last, error: outcome.error, stale: !outcome.value }}>
      {(shown) => (
        <AnalysisContext value={shown.analysis}>
          <AllUsers about={shown.about} />
        </AnalysisContext>
      )}
    </WhenReady>
  );
}

function clearFilters(): void {
  filters.set({ bins: {}, case: 'all' });
  shownSegment.set({ segment: null });
}

function AllUsers({ about }: { about: AboutUsers }) {
  const { study, portfolios } = useAnalysis();
  const { bins, case: kind, shares } = filters.use();
  const { segment } = shownSegment.use();
  const population = usePopulation(about);
  const { b, measure, selected, outcomesBy } = population;
  const filtered = kind !== 'all' || segment !== null || Object.values(bins).some((labels) => labels.length);
  const count = selected.reduce((sum, chosen) => sum + chosen, 0);

  return (
    <div className="population-view">
      <h2 className="unseen">Every user</h2>
      <div className="row filter-bar">
        <SelectField
          label="Case"
          value={kind}
          options={[
            ['all', 'All'],
            ...cases.map((name) => [name, caseName(sideNames(study), name)] as const),
          ]}
          onChange={(next) => filters.set({ case: next })}
        />
        <SelectField
          label="Winner by"
          value={measure}
          options={[...outcomesBy.keys()].map((name) => [name, name])}
          onChange={(next) => filters.set({ measure: next })}
        />
        {segment && (
          <span className="row segment">
            {segment.by}: {segment.name}
            <IconButton
              icon="close"
              label="Show all segments"
              onClick={() => shownSegment.set({ segment: null })}
            />
          </span>
        )}
        <div className="row selection">
          <b role="status">
            {formatCount(count)} of {formatCount(selected.length)} users
          </b>
          <button type="button" className="quiet" disabled={!filtered} onClick={clearFilters}>
            Clear
          </button>
        </div>
      </div>
      <UserMap population={population} />
      <section className="facets" aria-label="Filters">
        <div className="row spread">
          <p className="aside">Drag across bars to filter. Colours show which list won.</p>
          <CheckField checked={shares} onChange={(next) => filters.set({ shares: next })}>
            As shares
          </CheckField>
        </div>
        {population.facets.map((facet) => (
          <FacetFilter key={facet.name} facet={facet} population={population} />
        ))}
      </section>
      <div className="summaries">
        <Wins population={population} />
        <Choices population={population} />
        <Means population={population} />
        <p className="aside caveat">
          {describeBasis(study, b, portfolios.defaultB)}. A list wins by its score on the test data, in its
          model’s own order.
        </p>
        <ProtocolCaveats />
      </div>
      <UserTable population={population} />
    </div>
  );
}
