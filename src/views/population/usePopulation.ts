import { format, range } from 'd3';
import { useMemo } from 'react';
import { attributeFacet, countFacet, numberFacet, selectUsers, type Facet } from '../../core/data/facets';
import { historyLength } from '../../core/data/history';
import { scoredUsers, type Measure } from '../../core/measures/measures';
import type { Optima } from '../../core/policies/optima';
import { listMeasures, mainMeasureOf } from '../../engine/protocolOf';
import { sideNames } from '../../engine/wording';
import { Outcome } from '../../figures/population/outcomes';
import { useOptima, useWorkbench } from '../shared/workbench';
import { filters } from './filters';

/** All users at the shared b, and which of them pass the filters. */
export interface Population {
  optima: Optima;
  measure: Measure;
  facets: Facet[];
  /** 1 for the users who pass. */
  selected: Uint8Array;
  /** Those of them who have a held-out result. */
  scored: Int32Array;
  /** Each user's `Outcome` on `measure`. */
  outcomes: Int8Array;
  /** "Personalized won", "Popular won". */
  won: [string, string];
}

/** Scores closer than this are equal on paper. */
export const outcomeOf = (personalized: number, popular: number): number =>
  Math.abs(personalized - popular) < 1e-12
    ? Outcome.tie
    : personalized > popular
      ? Outcome.personalized
      : Outcome.popular;

export function usePopulation(): Population {
  const { study, portfolios, known, heldOut, mainstream } = useWorkbench();
  const { bins, case: kind, measure: wanted } = filters.use();
  const measures = useMemo(() => listMeasures(study), [study]);
  const optima = useOptima(portfolios, measures);
  const measure =
    measures.find((name) => name === wanted) ??
    measures.find((name) => name === mainMeasureOf(study)) ??
    measures[1];

  const facets = useMemo(() => {
    const users = range(known.ratings.users);
    const tastes = users.map((user) => (historyLength(known, user) ? mainstream.user[user] : undefined));
    const all = [
      countFacet(
        'History length',
        users.map((user) => historyLength(known, user)),
      ),
      numberFacet('Mainstream taste', tastes, format('.3~f')),
      ...study.dataset.attributes.slice(0, 6).map(attributeFacet),
    ];
    return all.filter((facet) => facet !== undefined).filter(({ labels }) => labels.length > 1);
  }, [study.dataset, known, mainstream]);
  const allScored = useMemo(() => scoredUsers(heldOut), [heldOut]);
  const inBins = useMemo(() => selectUsers(known.ratings.users, facets, bins), [known, facets, bins]);
  const cases = kind === 'all' ? undefined : optima.cases;
  const selected = useMemo(
    () => (cases ? inBins.map((chosen, user) => chosen & Number(cases[user] === kind)) : inBins),
    [inBins, cases, kind],
  );
  const scored = useMemo(() => allScored.filter((user) => selected[user]), [allScored, selected]);

  return useMemo(() => {
    const column = optima.measures.indexOf(measure);
    const { personalized, popular } = optima.scores;
    const outcomes = new Int8Array(selected.length).fill(Outcome.unscored);
    for (const user of allScored)
      outcomes[user] = outcomeOf(personalized[column][user], popular[column][user]);
    const names = sideNames(study);
    return {
      optima,
      measure,
      facets,
      selected,
      scored,
      outcomes,
      won: [`${names.personalized} won`, `${names.popular} won`],
    };
  }, [optima, measure, facets, selected, scored, allScored, study]);
}
