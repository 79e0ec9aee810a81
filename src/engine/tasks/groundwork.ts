import type { Slice } from '../../core/data/slice';
import type { Contest } from '../../core/policies/contest';
import { gather, type Task } from '../runtime/task';
import type { Study } from '../study';
import { contest } from './contests';
import { heldOut, known } from './slices';

/** All that the first plot needs, and that any user's case at any b follows from. */
export interface Groundwork {
  contest: Contest;
  known: Slice;
  heldOut: Slice;
}

export const groundwork = (study: Study): Task<Groundwork> =>
  gather({ contest: contest(study, 'test'), known: known(study, 'test'), heldOut: heldOut(study, 'test') });
