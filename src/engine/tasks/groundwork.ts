import type { Mainstream } from '../../core/data/history';
import type { Slice } from '../../core/data/slice';
import type { Contest } from '../../core/policies/contest';
import type { Examples } from '../../core/policies/userCase';
import { derive, gather, job, type Task } from '../runtime/task';
import type { Study } from '../study';
import { contest, defaultB } from './contests';
import { heldOut, known } from './slices';

/** All that the first plot needs, and that any user's case at any b follows from. */
export interface Groundwork {
  contest: Contest;
  known: Slice;
  heldOut: Slice;
  mainstream: Mainstream;
  /** At the default b. */
  examples: Examples;
}

/** The clearest users of each case. */
export const examples = (study: Study, b: number): Task<Examples> =>
  job('examples', 'Finding clear cases', {
    contest: contest(study, 'test'),
    heldOut: heldOut(study, 'test'),
    b,
  });

export const groundwork = (study: Study): Task<Groundwork> =>
  gather({
    contest: contest(study, 'test'),
    known: known(study, 'test'),
    heldOut: heldOut(study, 'test'),
    mainstream: job('mainstream', 'Counting popularity', { known: known(study, 'test') }),
    // By value, so that a view that asks for them at the default b finds them ready.
    examples: derive('usual examples', { b: defaultB(study), solved: contest(study, 'test') }, ({ b }) =>
      examples(study, b),
    ),
  });
