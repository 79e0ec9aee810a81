import { isScored, scorerFor, type Measure } from '../core/measures/measures';
import { optList } from '../core/policies/contest';
import type { Rivals } from '../core/policies/userCase';
import type { Side } from '../core/portfolio/switch';
import { isPairs, type Study } from './study';
import type { Groundwork } from './tasks/groundwork';

/** The few measures that are shown for whole lists of the study's length. */
export function listMeasures(study: Study): Measure[] {
  const { n, preset } = study.settings;
  if (isPairs(study)) return ['RankHit', `ppref@${n}`];
  return [`P@${n}`, preset === 'zhang' ? `PaperNDCG@${n}` : `NDCG@${n}`, `MRR@${n}`];
}

/** What a user's two Opt lists scored; nothing if the held-out data has nothing that they liked. */
export function heldOutResults(
  study: Study,
  { contest, heldOut }: Pick<Groundwork, 'contest' | 'heldOut'>,
  user: number,
  rivals: Rivals,
  b: number,
): ({ measure: Measure } & Record<Side, number>)[] | undefined {
  if (!isScored(heldOut, user)) return undefined;
  return listMeasures(study).map((measure) => {
    const score = (side: Side) =>
      scorerFor(measure, heldOut)(user, optList(contest, side, user, rivals[side], b));
    return { measure, personalized: score('personalized'), popular: score('popular') };
  });
}
