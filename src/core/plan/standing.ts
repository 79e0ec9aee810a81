import { range } from 'd3';
import type { Slice } from '../data/slice';
import { findRow } from '../data/sparse';
import { scoredUsers, type Measure } from '../measures/measures';
import { noCounts, Outcome, outcomeOf, type OutcomeCounts } from '../measures/outcomes';
import { trackOptima } from '../policies/optima';
import type { SwitchPortfolios } from '../policies/portfolios';
import { cases, sides, type Case, type Side } from '../portfolio/switch';
import type { Calibration } from './forecast';
import type { Mixes } from './mixes';

/** Where every user stands at one b. All arrays are by user. */
export interface Standing {
  /** Against the popular list. */
  risk: Float64Array;
  reward: Float64Array;
  /** The count of own items or, in the paper's plane, the index of the case. −1 for a user with nothing left to recommend. */
  kind: Int8Array;
  /** Each list's hits or, among comparisons, its score, and the `Outcome` that follows. */
  scores: Record<Side, Float64Array>;
  outcomes: Int8Array;
}

function withOutcomes(standing: Omit<Standing, 'outcomes'>, scored: Int32Array): Standing {
  const outcomes = new Int8Array(standing.kind.length).fill(Outcome.unscored);
  for (const user of scored)
    outcomes[user] = outcomeOf(standing.scores.personalized[user], standing.scores.popular[user], 1);
  return { ...standing, outcomes };
}

/** Each served list's stated figures and real hits at any b, fast enough to keep up with a drag. */
export function trackMixes(
  { n, item, p, side, offsets, ...handovers }: Mixes,
  { level }: Calibration,
  heldOut: Slice,
): (b: number) => Standing {
  const [users, scored] = [offsets.length - 1, scoredUsers(heldOut)];
  const [hit, popular] = [new Uint8Array(item.length), new Float64Array(users)];
  for (const user of scored) {
    for (let at = 2 * n * user; at < 2 * n * (user + 1); at++) {
      hit[at] = Number(findRow(heldOut.likes, user, item[at]) >= 0);
      popular[user] += hit[at] & side[at];
    }
  }
  // An own item that joins adds to the risk and the count, and a popular one that comes back takes from them.
  const sign = (at: number) => (side[at] === 2 ? 1 : -1);
  return (b) => {
    const [risk, reward, kind, personalized] = [
      new Float64Array(users),
      new Float64Array(users),
      new Int8Array(users),
      popular.slice(),
    ];
    for (let user = 0; user < users; user++) {
      let variance = 0;
      for (let k = offsets[user]; k < offsets[user + 1] && handovers.b[k] > b; k++) {
        const from = 2 * n * user + handovers.from[k];
        const to = 2 * n * user + handovers.to[k];
        reward[user] += level * (p[to] - p[from]);
        variance += sign(to) * p[to] * (1 - p[to]) - sign(from) * p[from] * (1 - p[from]);
        kind[user] += (sign(to) - sign(from)) / 2;
        personalized[user] += hit[to] - hit[from];
      }
      risk[user] = Math.sqrt(level * Math.max(0, variance));
      if (item[2 * n * user] < 0) kind[user] = -1;
    }
    return withOutcomes({ risk, reward, kind, scores: { personalized, popular } }, scored);
  };
}

export const casesAndTie: Case[] = [...cases, 'tie'];

/** The same in the paper's plane, for the two optima. A list's score on `measure` counts times `scale`. */
export function trackCases(
  portfolios: SwitchPortfolios,
  heldOut: Slice,
  measure: Measure,
  scale: number,
): (b: number) => Standing {
  const [optimaAt, scored] = [
    trackOptima(portfolios, { heldOut, measures: [measure] }, false),
    scoredUsers(heldOut),
  ];
  return (b) => {
    const optima = optimaAt(b);
    const [personalized, popular] = sides.map((side) => optima.scores[side][0].map((score) => score * scale));
    const kind = new Int8Array(optima.cases.length).map((_, user) =>
      casesAndTie.indexOf(optima.cases[user]!),
    );
    return withOutcomes(
      { risk: optima.deltaSigma, reward: optima.deltaMu, kind, scores: { personalized, popular } },
      scored,
    );
  };
}

/** How many of the `selected` users have each outcome, in each of `bins` bins. */
export function countOutcomes(
  outcomes: Int8Array,
  binOf: Int8Array,
  bins: number,
  selected: Uint8Array,
): OutcomeCounts[] {
  const counts = range(bins).map(noCounts);
  for (let user = 0; user < outcomes.length; user++)
    if (binOf[user] >= 0 && selected[user]) counts[binOf[user]][outcomes[user]]++;
  return counts;
}
