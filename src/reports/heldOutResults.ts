import type { Slice } from '../core/data/slice';
import { isScored, scorerFor } from '../core/measures/measures';
import { Outcome, outcomeOf } from '../core/measures/outcomes';
import { mixOf, popularStop, servedAt } from '../core/plan/mixes';
import { optList } from '../core/policies/portfolios';
import { unpackSolved } from '../core/portfolio/packed';
import { sides, type Side } from '../core/portfolio/switch';
import type { Plane } from '../engine/plan/plane';
import { listMeasures, winningMeasure } from '../engine/protocols/protocolOf';
import type { Study } from '../engine/study';
import type { HeldOutResult } from '../figures/cases/casePanel';

/** What two of a user's lists scored; nothing if the held-out data has nothing that they liked. */
export function heldOutResults(
  study: Study,
  heldOut: Slice,
  user: number,
  lists: Record<Side, number[]>,
): HeldOutResult[] | undefined {
  if (!isScored(heldOut, user)) return undefined;
  return listMeasures(study).map((measure) => {
    const [personalized, popular] = sides.map((side) => scorerFor(measure, heldOut)(user, lists[side]));
    return { measure, personalized, popular };
  });
}

/** A user's two lists as they are set against each other at b: the served and the popular one or, in the paper's method, the two Opt lists. */
export function listsAt(plane: Plane, user: number, b: number): Record<Side, number[]> {
  const listOn = (side: Side) => {
    if ('mixes' in plane)
      return servedAt(mixOf(plane.mixes, user), side === 'popular' ? popularStop : b).map(
        ({ holder }) => holder.item,
      );
    const solved = unpackSolved(plane.portfolios[side], user);
    return solved ? optList(plane.portfolios[side], user, solved, b) : [];
  };
  return { personalized: listOn('personalized'), popular: listOn('popular') };
}

/** Who won: the list with more hits or, among comparisons, the one that orders more of them rightly. */
export function outcomeFor(
  study: Study,
  heldOut: Slice,
  user: number,
  lists: Record<Side, number[]>,
): number {
  if (!isScored(heldOut, user)) return Outcome.unscored;
  const scorer = scorerFor(winningMeasure(study), heldOut);
  return outcomeOf(scorer(user, lists.personalized), scorer(user, lists.popular), 1);
}
