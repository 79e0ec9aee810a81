import './population.css';
import { cases } from '../../core/portfolio/switch';
import { caseName, sideNames } from '../../engine/wording';
import { formatCount } from '../../io/write/numbers';
import { useSettled } from '../../state/useStudy';
import { CheckField, SelectField } from '../shared/fields';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { useRiskAversion, useWorkbench } from '../shared/workbench';
import { FacetFilter } from './FacetFilter';
import { filters } from './filters';
import { Choices, Means, Wins } from './Summaries';
import { usePopulation } from './usePopulation';
import { UserMap } from './UserMap';
import { UserTable } from './UserTable';

export function Population() {
  const { study } = useWorkbench();
  const { bins, case: kind, shares } = filters.use();
  const { settledB } = useRiskAversion();
  const population = usePopulation();
  // What is costly to redraw, or would jump under the pointer, follows a drag of b on release.
  const atRest = useSettled(population);
  const calm = atRest.selected === population.selected || kind !== 'all' ? atRest : population;
  const { optima, measure, selected } = population;
  const filtered = kind !== 'all' || Object.values(bins).some((labels) => labels.length);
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
          options={optima.measures.map((name) => [name, name])}
          onChange={(next) => filters.set({ measure: next })}
        />
        <div className="row selection">
          <b role="status">
            {formatCount(count)} of {formatCount(selected.length)} users
          </b>
          <button
            type="button"
            className="quiet"
            disabled={!filtered}
            onClick={() => filters.set({ bins: {}, case: 'all' })}
          >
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
        {calm.facets.map((facet) => (
          <FacetFilter key={facet.name} facet={facet} population={calm} />
        ))}
      </section>
      <div className="summaries">
        <Wins population={calm} />
        <Choices selected={calm.selected} />
        <Means population={population} />
        <ProtocolCaveats />
      </div>
      <UserTable population={calm} b={settledB} />
    </div>
  );
}
