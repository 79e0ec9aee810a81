import { bisectLeft, cumsum, range } from 'd3';
import { returningUsers } from '../hits/sample';
import { reliablyBeats } from '../measures/gains';
import { hitsAmong, type Measure } from '../measures/measures';
import { scoresByUser } from '../policies/topLists';
import type { MixTrial } from './forecast';
import { mixOf, popularStop, servedLists } from './mixes';

/** The values of b that are tried on validation data and reported, from the boldest lists to the popular one. */
export const bGrid = [
  0.001,
  ...range(1, 13).map((step) => step / 20),
  0.7,
  0.8,
  0.9,
  1,
  1.2,
  1.5,
  2,
  3,
  popularStop,
];

/** What the lists at one b brought, as means over the scored users who have a liked history. */
export interface PointAlongB {
  b: number;
  extraHits: number;
  /** Of `extraHits`. */
  standardError: number;
  /** The shares with fewer hits than under the popular list, and with more. */
  losers: number;
  winners: number;
  ownItems: number;
}

/** Gives the point at any b. Each user's handovers are judged once, so a drag only looks up sums. */
export function traceAlongB(trials: MixTrial[]): (b: number) => PointAlongB {
  let users = 0;
  const steps = trials.flatMap(({ mixes, ...trial }) =>
    Array.from(returningUsers(trial)).flatMap((user) => {
      users++;
      const { candidates, handovers } = mixOf(mixes, user);
      const hits = hitsAmong(
        trial.heldOut,
        user,
        candidates.map(({ item }) => item),
      ).map(Number);
      let extra = 0;
      return handovers.map(({ b, from, to }) => {
        const before = extra;
        extra += hits[to] - hits[from];
        return {
          b,
          extraHits: extra - before,
          squares: extra ** 2 - before ** 2,
          losers: Number(extra < 0) - Number(before < 0),
          winners: Number(extra > 0) - Number(before > 0),
          ownItems: Number(candidates[from].popular) - Number(candidates[to].popular),
        };
      });
    }),
  );
  steps.sort((one, other) => other.b - one.b);
  const falling = steps.map(({ b }) => -b);
  const [extraHits, squares, losers, winners, ownItems] = (
    ['extraHits', 'squares', 'losers', 'winners', 'ownItems'] as const
  ).map((name) => cumsum(steps, (step) => step[name]));
  return (b) => {
    const at = (totals: Float64Array) => (totals[bisectLeft(falling, -b) - 1] ?? 0) / (users || 1);
    const standardError = Math.sqrt(Math.max(0, at(squares) - at(extraHits) ** 2) / Math.max(1, users - 1));
    return {
      b,
      extraHits: at(extraHits),
      standardError,
      losers: at(losers),
      winners: at(winners),
      ownItems: at(ownItems),
    };
  };
}

/** The share of the boldest lists' extra hits that the default b keeps. */
export const keptShare = 0.9;

/** The largest b that keeps `keptShare` of the extra hits or, where its lists bring no reliable gain, the cautious end. */
export function chooseB(windows: MixTrial[], measure: Measure): number {
  const pointAt = traceAlongB(windows);
  const most = pointAt(bGrid[0]).extraHits;
  if (most <= 0) return popularStop;
  const b = bGrid.findLast((each) => pointAt(each).extraHits >= keptShare * most)!;
  const [served, popular] = [b, popularStop].map((each) =>
    scoresByUser(
      windows.map(({ mixes, heldOut }) => ({ lists: servedLists(mixes, each), heldOut })),
      measure,
    ),
  );
  return reliablyBeats(served, popular) ? b : popularStop;
}
