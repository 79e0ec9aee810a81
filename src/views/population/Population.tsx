import { sum } from 'd3';
import { useMemo } from 'react';
import type { Facet } from '../../core/data/facets';
import { formatCount } from '../../core/numbers';
import { segments } from '../../engine/data/segments';
import { isPairs } from '../../engine/study';
import { describeBasis } from '../../reports/plan';
import { censusOf, selectedBy, type Selection } from '../../reports/population';
import { shownSegment } from '../../state/segment';
import { fresh, useTask } from '../../state/useTask';
import { useAnalysis, useSettledPlan } from '../shared/analysis';
import { CheckField, SelectField } from '../shared/controls/fields';
import { IconButton } from '../shared/controls/Icon';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { WhenReady } from '../shared/Waiting';
import { FacetFilter } from './FacetFilter';
import { filters } from './filters';
import css from './population.module.css';
import { Means, RuleChoices, WinsByKind, WinsByMeasure } from './Summaries';
import { UserMap } from './UserMap';
import { UserTable } from './UserTable';

export function Population() {
  const analysis = useAnalysis();
  const outcome = useTask(segments, analysis.study);
  return <WhenReady outcome={fresh(outcome)}>{(facets) => <AllUsers segments={facets} />}</WhenReady>;
}

function clearFilters(): void {
  filters.set({ bins: {}, case: 'all' });
  shownSegment.set({ segment: null });
}

function AllUsers({ segments }: { segments: Facet[] }) {
  const analysis = useAnalysis();
  const { study } = analysis;
  const { bins, case: kind, shares } = filters.use();
  const { segment } = shownSegment.use();
  const { plan, b } = useSettledPlan();
  const census = useMemo(() => censusOf(study, analysis, segments), [study, analysis, segments]);
  const selection = useMemo((): Selection => {
    const [standing, filter] = [census.standingAt(b), { bins, case: kind, segment }];
    return { ...census, standing, filter, selected: selectedBy(census, standing, filter) };
  }, [census, b, bins, kind, segment]);
  const { selected, kinds } = selection;
  const filtered = kind !== 'all' || segment !== null || Object.values(bins).some((labels) => labels.length);

  return (
    <div className="with-side">
      <h2 className="unseen">Every user</h2>
      <div className={`row ${css.filterBar}`}>
        <SelectField
          label={census.kindTitle}
          value={kinds.some(({ id }) => id === kind) ? kind : 'all'}
          options={[['all', 'All'], ...kinds.map(({ id, name }) => [id, name] as const)]}
          onChange={(next) => filters.set({ case: next })}
        />
        {segment && (
          <span className={`row ${css.segment}`}>
            {segment.by}: {segment.name}
            <IconButton
              icon="close"
              label="Show all segments"
              onClick={() => shownSegment.set({ segment: null })}
            />
          </span>
        )}
        <div className={`row ${css.selection}`}>
          <b role="status">
            {formatCount(sum(selected))} of {formatCount(selected.length)} users
          </b>
          <button type="button" className="quiet" disabled={!filtered} onClick={clearFilters}>
            Clear
          </button>
        </div>
      </div>
      <div className={css.map}>
        <UserMap selection={selection} />
      </div>
      <section className={`stack ${css.facets}`} aria-label="Filters">
        <Means selected={selected} />
        <div className="row spread">
          <p className="aside">Drag across bars to filter.</p>
          <CheckField checked={shares} onChange={(next) => filters.set({ shares: next })}>
            As shares
          </CheckField>
        </div>
        {census.facets.map((facet) => (
          <FacetFilter key={facet.name} facet={facet} selection={selection} />
        ))}
      </section>
      <div className={css.summaries}>
        {'mixes' in analysis ? (
          <WinsByKind selection={selection} />
        ) : (
          <>
            <WinsByMeasure selected={selected} />
            <RuleChoices selected={selected} />
          </>
        )}
        <p className="aside">
          {plan && describeBasis(study, plan)}. A list won if it{' '}
          {isPairs(study) ? 'ordered more held-out comparisons rightly' : 'had more hits in the test data'}.
        </p>
        <ProtocolCaveats />
      </div>
      <UserTable selection={selection} />
    </div>
  );
}
