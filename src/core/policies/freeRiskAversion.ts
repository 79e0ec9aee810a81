import { deviation, greatest, maxIndex } from 'd3';
import type { Slice } from '../data/slice';
import { scoredUsers, scorerFor, type Measure } from '../measures/measures';
import { differences, meanOf } from '../measures/statistics';
import { unpackSolved } from '../portfolio/packed';
import { optimumAt } from '../portfolio/path';
import { rankedItems } from '../portfolio/portfolio';
import { rules, sides } from '../portfolio/switch';
import type { SwitchPortfolios } from './portfolios';

/** Each scored user's score: of the two plain lists, and of the list that Quad picks at each b of a grid. */
export interface ScoresAlongB {
  plain: Float64Array[];
  picked: Float64Array[];
}

export function scoreAlongB(
  windows: { portfolios: SwitchPortfolios; heldOut: Slice }[],
  measure: Measure,
  grid: number[],
): ScoresAlongB {
  const rows = windows.flatMap(({ portfolios, heldOut }) => {
    const scorer = scorerFor(measure, heldOut);
    return Array.from(scoredUsers(heldOut)).flatMap((user) => {
      const [personalized, popular] = sides.map((side) => unpackSolved(portfolios[side], user));
      if (!personalized || !popular) return [];
      const picked = grid.map((b) => {
        const side = rules.Quad.choose(optimumAt(personalized.path, b), optimumAt(popular.path, b), b);
        return scorer(user, rankedItems({ personalized, popular }[side], b));
      });
      return { plain: [personalized, popular].map(({ items }) => scorer(user, Array.from(items))), picked };
    });
  });
  return {
    plain: sides.map((_, k) => Float64Array.from(rows, ({ plain }) => plain[k])),
    picked: grid.map((_, k) => Float64Array.from(rows, ({ picked }) => picked[k])),
  };
}

/**
 * The largest b of a rising grid that costs nothing: its lists are within one standard error (Breiman et al. 1984)
 * of the best of the two plain lists and the grid's first b. If every b costs something, it is the one that costs
 * least. The first is only a yardstick, as its optima are mostly single items.
 */
export function freeRiskAversion(
  grid: number[],
  { plain, picked: [boldest, ...others] }: ScoresAlongB,
): number {
  const reference = greatest([...plain, boldest], meanOf)!;
  const free = others.findLastIndex((scores) => {
    const gains = differences(scores, reference);
    return meanOf(gains) >= -(deviation(gains) ?? 0) / Math.sqrt(gains.length || 1);
  });
  return grid[1 + (free < 0 ? maxIndex(others, meanOf) : free)];
}
