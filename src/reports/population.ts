import { format, mean, range, sum } from 'd3';
import type { Dataset } from '../core/data/dataset';
import { attributeFacet, countFacet, numberFacet, selectUsers, type Facet } from '../core/data/facets';
import { historyLength } from '../core/data/history';
import { byHistory, membership, type Segment } from '../core/data/segments';
import type { Slice } from '../core/data/slice';
import type { DataTable } from '../core/dataTable';
import { directionOf, scoredUsers } from '../core/measures/measures';
import { noCounts, Outcome, outcomeOf, scoredIn, type OutcomeCounts } from '../core/measures/outcomes';
import { counted, formatGain, formatScore, formatShare } from '../core/numbers';
import { formatB } from '../core/plan/mixes';
import { casesAndTie, trackCases, trackMixes, type Standing } from '../core/plan/standing';
import { dot } from '../core/portfolio/moments';
import type { RuleName, Side } from '../core/portfolio/switch';
import { labelOf, listOn } from '../engine/models/listIds';
import { optPolicies, optPolicy } from '../engine/papers/zhang/table';
import { autoPolicy } from '../engine/plan/auto';
import { finding, type Finding } from '../engine/plan/finding';
import { servesPopular, type Plan } from '../engine/plan/plan';
import type { Plane } from '../engine/plan/plane';
import { listMeasures, mainMeasureOf, winningMeasure } from '../engine/protocols/protocolOf';
import { all, defineStep, gather } from '../engine/runtime/task';
import { plainPolicy } from '../engine/scores/plain';
import { policyLabel, type Policy } from '../engine/scores/policy';
import { mainScores } from '../engine/scores/tables';
import { followsPaper, isPairs, studyInput, type Study } from '../engine/study';
import { outcomeNames } from './plan';
import { caseName, listName, sideNames } from './wording';

/** What Population knows of all users, whatever b is. */
export interface Census {
  standingAt: (b: number) => Standing;
  /** What a `Standing`'s kinds are, and each one's id in a link and its name. */
  kindTitle: string;
  kinds: { id: string; name: string }[];
  facets: Facet[];
  segments: Facet[];
  /** By `Outcome`. */
  outcomeNames: string[];
}

/** Segments always end in a bin for the rest, which often holds nobody. */
const withoutEmptyRest = (facet: Facet): Facet =>
  facet.binOf.includes(facet.labels.length - 1) ? facet : { ...facet, labels: facet.labels.slice(0, -1) };

function facetsOf({ attributes }: Dataset, { known, mainstream }: Plane, segments: Facet[]): Facet[] {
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
}

export function censusOf(study: Study, plane: Plane, segments: Facet[]): Census {
  const { n } = study.settings;
  const names = sideNames(study);
  const shared = {
    facets: facetsOf(study.dataset, plane, segments),
    segments,
    outcomeNames: outcomeNames(names),
  };
  if ('mixes' in plane) {
    const kinds = range(n + 1).map((own) => ({ id: String(own), name: `${own} of ${n}` }));
    return {
      ...shared,
      kindTitle: 'Own items',
      kinds,
      standingAt: trackMixes(plane.mixes, plane.calibration, plane.heldOut),
    };
  }
  const kinds = casesAndTie.map((id) => ({ id, name: caseName(names, id) }));
  return {
    ...shared,
    kindTitle: 'Case',
    kinds,
    standingAt: trackCases(plane.portfolios, plane.heldOut, winningMeasure(study), isPairs(study) ? 1 : n),
  };
}

export interface Filter {
  /** The chosen bins' labels, by facet. */
  bins: Record<string, string[]>;
  /** The id of a kind; any other stands for all. */
  case: string;
  /** A row of Results, which holds scored users only. */
  segment: Segment | null;
}

/** All users at the b of the last release, and which of them pass the filters. */
export interface Selection extends Census {
  standing: Standing;
  filter: Filter;
  selected: Uint8Array;
}

/** 1 for the users who pass a filter. */
export function selectedBy(
  { facets, segments, kinds }: Census,
  { kind, outcomes }: Standing,
  { bins, segment, ...filter }: Filter,
): Uint8Array {
  const wanted = kinds.findIndex(({ id }) => id === filter.case);
  const inSegment = segment && membership(segments, segment);
  return selectUsers(kind.length, facets, bins).map((passes, user) =>
    Number(
      passes &&
        (wanted < 0 || kind[user] === wanted) &&
        (!inSegment || (inSegment(user) && outcomes[user] !== Outcome.unscored)),
    ),
  );
}

/** Who won, among some scored users. */
export function describeOutcomes(study: Study, counts: OutcomeCounts): string {
  const [scored, names] = [scoredIn(counts), sideNames(study)];
  if (!scored) return 'None of these users has a result in the test data.';
  const [won, lost] = [Outcome.personalized, Outcome.popular].map((outcome) =>
    formatShare(counts[outcome] / scored),
  );
  const subject = followsPaper(study) ? listName(names, 'personalized') : 'the served list';
  return `Of ${counted(scored, 'scored user')}, ${subject} won for ${won} and lost for ${lost}.`;
}

const scoresOfRows = defineStep(
  'population rows',
  ({ study, plan, found, b }: { study: Study; plan: Plan; found: Finding; b: number }) => {
    const row = (label: string, policy: Policy) => gather({ label, scores: mainScores(study, policy) });
    const judgedApart = servesPopular(plan);
    return all([
      row(labelOf(study, plan.baseline), plainPolicy(plan.baseline)),
      row(`Served, at b = ${formatB(plan.b)}`, autoPolicy(plan)),
      ...(judgedApart ? [row('Personalized, as Results judges it', found.judged)] : []),
      ...(followsPaper(study)
        ? [plainPolicy(listOn(study, 'personalized')), ...optPolicies.map((name) => optPolicy(name, b))].map(
            (policy) => row(policyLabel(study, policy), policy),
          )
        : []),
    ]);
  },
);

/** The scores behind Results' figures, so that any selection's can be given. The first row is the baseline's. */
export const populationRows = (study: Study, plan: Plan | undefined, b: number) =>
  plan &&
  scoresOfRows({
    study: studyInput(study),
    plan,
    b,
    found: finding(study, { rule: plan.rule, b: plan.by === 'user' ? plan.b : null }),
  });

/** Each row's mean over the selected users, and its gain over the first. */
export function meansAmong(
  study: Study,
  rows: { label: string; scores: Float64Array }[],
  heldOut: Slice,
  selected: Uint8Array,
): DataTable {
  const users = scoredUsers(heldOut);
  const means = rows.map(({ scores }) =>
    mean(scores, (score, k) => (selected[users[k]] ? score : undefined)),
  );
  const gain = (value: number | undefined) =>
    means[0] && value !== undefined ? formatGain(value / means[0] - 1) : '';
  return {
    columns: ['Of these users', mainMeasureOf(study), 'Gain'],
    rows: rows.map(({ label }, k) => [
      label,
      means[k] === undefined ? '–' : formatScore(means[k]),
      k ? gain(means[k]) : '',
    ]),
  };
}

/** For each measure, how the selected users' two lists fared in their models' own order (Zhang et al. 2013, Figure 1). */
export function winsByMeasure(
  study: Study,
  plain: Record<Side, Float64Array[]>,
  heldOut: Slice,
  selected: Uint8Array,
) {
  const users = scoredUsers(heldOut);
  return listMeasures(study).map((label, k) => {
    const counts = noCounts();
    users.forEach(
      (user, at) =>
        (counts[outcomeOf(plain.personalized[k][at], plain.popular[k][at], directionOf(label))] +=
          selected[user]),
    );
    return { label, counts };
  });
}

/** Along b, the share of the selected users to whom a rule gives the personalized list. */
export const personalizedShares = (
  choices: Record<RuleName, Uint8Array>[],
  rule: RuleName,
  selected: Uint8Array,
): number[] => choices.map((each) => 1 - dot(each[rule], selected) / (sum(selected) || 1));
