import { isScored, scorerFor, type Measure } from '../core/measures/measures';
import { optList } from '../core/policies/portfolios';
import type { UserPortfolios } from '../core/policies/userCase';
import type { Side } from '../core/portfolio/switch';
import { listMeasures } from '../engine/protocolOf';
import type { Study } from '../engine/study';
import type { PlotData } from '../engine/tasks/plotData';

/** What a user's two Opt lists scored; nothing if the held-out data has nothing that they liked. */
export function heldOutResults(
  study: Study,
  { portfolios, heldOut }: Pick<PlotData, 'portfolios' | 'heldOut'>,
  user: number,
  userPortfolios: UserPortfolios,
  b: number,
): ({ measure: Measure } & Record<Side, number>)[] | undefined {
  if (!isScored(heldOut, user)) return undefined;
  return listMeasures(study).map((measure) => {
    const score = (side: Side) =>
      scorerFor(measure, heldOut)(user, optList(portfolios[side], user, userPortfolios[side], b));
    return { measure, personalized: score('personalized'), popular: score('popular') };
  });
}
