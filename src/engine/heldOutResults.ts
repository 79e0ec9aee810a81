import { isScored, scorerFor, type Measure } from '../core/measures/measures';
import { optList } from '../core/policies/portfolios';
import type { Rivals } from '../core/policies/userCase';
import type { Side } from '../core/portfolio/switch';
import { listMeasures } from './protocolOf';
import type { Study } from './study';
import type { Groundwork } from './tasks/groundwork';

/** What a user's two Opt lists scored; nothing if the held-out data has nothing that they liked. */
export function heldOutResults(
  study: Study,
  { portfolios, heldOut }: Pick<Groundwork, 'portfolios' | 'heldOut'>,
  user: number,
  rivals: Rivals,
  b: number,
): ({ measure: Measure } & Record<Side, number>)[] | undefined {
  if (!isScored(heldOut, user)) return undefined;
  return listMeasures(study).map((measure) => {
    const score = (side: Side) =>
      scorerFor(measure, heldOut)(user, optList(portfolios[side], user, rivals[side], b));
    return { measure, personalized: score('personalized'), popular: score('popular') };
  });
}
