import { format, range } from 'd3';
import { useMemo } from 'react';
import { attributeFacet, countFacet, numberFacet, selectUsers, type Facet } from '../../core/data/facets';
import { historyLength } from '../../core/data/history';
import { byHistory, membership } from '../../core/data/segments';
import { directionOf, scoredUsers, type Measure } from '../../core/measures/measures';
import { Outcome, outcomeOf } from '../../core/measures/outcomes';
import { trackOptima, type Optima } from '../../core/policies/optima';
import { sides, type Side } from '../../core/portfolio/switch';
import { listMeasures, mainMeasureOf } from '../../engine/protocolOf';
import { gather, type Task } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import { plainScores } from '../../engine/tasks/curves';
import { segments } from '../../engine/tasks/segments';
import { sideNames } from '../../reports/wording';
import { shownSegment } from '../../state/segment';
import { useSettledB, useAnalysis } from '../shared/analysis';
import { filters } from './filters';

/** What is known of all users whatever b is. */
export interface AboutUsers {
  /** By measure and then by scored user. */
  plain: Record<Side, Float64Array[]>;
  segments: Facet[];
}

export const aboutUsers = (study: Study): Task<AboutUsers> =>
  gather({ plain: plainScores(study, listMeasures(study)), segments: segments(study) });

/** All users at the b of the last release, and which of them pass the filters. */
export interface Population {
  b: number;
  optima: Optima;
  measure: Measure;
  facets: Facet[];
  /** 1 for the users who pass the filters that are not facets: the case and the segment. */
  eligible: Uint8Array;
  /** 1 for the users who pass them all. */
  selected: Uint8Array;
  /** Those of them who have a held-out result. */
  scored: Int32Array;
  /** By user, what each list scored on `measure` as its model ranks it. Who won is always judged by these. */
  scores: Record<Side, Float64Array>;
  /** Each user's `Outcome` on `measure`, and on each of the list measures. */
  outcomes: Int8Array;
  outcomesBy: Map<Measure, Int8Array>;
  /** By `Outcome`. */
  outcomeNames: string[];
}

/** Segments always end in a bin for the rest, which often holds nobody. */
const withoutEmptyRest = (facet: Facet): Facet =>
  facet.binOf.includes(facet.labels.length - 1) ? facet : { ...facet, labels: facet.labels.slice(0, -1) };

function useFacets({ segments }: AboutUsers): Facet[] {
  const { study, known, mainstream } = useAnalysis();
  const { attributes } = study.dataset;
  return useMemo(() => {
    const lengths = range(known.ratings.users).map((user) => historyLength(known, user));
    const tastes = lengths.map((length, user) => (length ? mainstream.user[user] : undefined));
    const ofAttributes = (name: string) => attributes.some((attribute) => name.startsWith(attribute.name));
    const all = [
      countFacet('History length', lengths),
      numberFacet('Mainstream taste', tastes, format('.3~f')),
      ...attributes.slice(0, 6).map(attributeFacet),
      ...segments.filter(({ name }) => name !== byHistory && !ofAttributes(name)).map(withoutEmptyRest),
    ];
    return all.filter((facet) => facet !== undefined).filter(({ labels }) => labels.length > 1);
  }, [attributes, known, mainstream, segments]);
}

function useOutcomes({ plain }: AboutUsers) {
  const { study, heldOut } = useAnalysis();
  const wanted = filters.use().measure;
  return useMemo(() => {
    const measures = listMeasures(study);
    const measure =
      [wanted, mainMeasureOf(study)].flatMap((name) => measures.filter((one) => one === name))[0] ??
      measures[1];
    const [everyone, users] = [scoredUsers(heldOut), heldOut.ratings.users];
    const outcomesBy = new Map(
      measures.map((name, k) => {
        const [outcomes, direction] = [new Int8Array(users).fill(Outcome.unscored), directionOf(name)];
        everyone.forEach((user, at) => {
          outcomes[user] = outcomeOf(plain.personalized[k][at], plain.popular[k][at], direction);
        });
        return [name, outcomes];
      }),
    );
    const [personalized, popular] = sides.map((side) => {
      const [byUser, scores] = [new Float64Array(users), plain[side][measures.indexOf(measure)]];
      everyone.forEach((user, at) => (byUser[user] = scores[at]));
      return byUser;
    });
    const names = sideNames(study);
    return {
      measure,
      scores: { personalized, popular },
      outcomes: outcomesBy.get(measure)!,
      outcomesBy,
      outcomeNames: [
        `${names.personalized} won`,
        'Equal',
        `${names.popular} won`,
        'Both missed',
        'Not scored',
      ],
    };
  }, [study, heldOut, plain, wanted]);
}

export function usePopulation(about: AboutUsers): Population {
  const { portfolios, heldOut } = useAnalysis();
  const { bins, case: kind } = filters.use();
  const { segment } = shownSegment.use();
  const b = useSettledB();
  const facets = useFacets(about);
  const results = useOutcomes(about);
  const { measure, outcomes } = results;
  const optimaAt = useMemo(
    () => trackOptima(portfolios, { heldOut, measures: [measure] }),
    [portfolios, heldOut, measure],
  );
  const optima = useMemo(() => optimaAt(b), [optimaAt, b]);
  const cases = kind === 'all' ? undefined : optima.cases;
  const chosen = useMemo(() => {
    const inSegment = segment ? membership(about.segments, segment) : () => true;
    const eligible = Uint8Array.from(outcomes, (_, user) =>
      Number(inSegment(user) && (!cases || cases[user] === kind)),
    );
    const selected = selectUsers(outcomes.length, facets, bins).map(
      (passes, user) => passes & eligible[user],
    );
    const scored = Int32Array.from(outcomes.keys()).filter(
      (user) => selected[user] && outcomes[user] !== Outcome.unscored,
    );
    return { eligible, selected, scored };
  }, [about, segment, outcomes, cases, kind, facets, bins]);
  return useMemo(() => ({ b, optima, facets, ...results, ...chosen }), [b, optima, facets, results, chosen]);
}
