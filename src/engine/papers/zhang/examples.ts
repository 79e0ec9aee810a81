import type { Slice } from '../../../core/data/slice';
import { isScored } from '../../../core/measures/measures';
import type { SwitchPortfolios } from '../../../core/policies/portfolios';
import { clearestUsers, type Examples } from '../../../core/policies/userCase';
import { fingerprintOf } from '../../../io/read/building/fingerprint';
import { heldOut } from '../../data/slices';
import { constant, defineJob, Task } from '../../runtime/task';
import type { Study } from '../../study';
import { switchPortfolios } from './portfolios';

/** Users with a held-out result make better examples, whatever that result is. */
const findExamples = defineJob(
  'examples',
  ({
    portfolios,
    heldOut,
    b,
    among,
  }: {
    portfolios: SwitchPortfolios;
    heldOut: Slice;
    b: number;
    among?: Uint8Array;
  }) => clearestUsers(portfolios, b, 5, (user) => isScored(heldOut, user), among),
);

/** The clearest users of each case: of all, or of those who have a 1 in `among`. */
export const examples = (study: Study, b: number, among?: Uint8Array): Task<Examples> =>
  findExamples('Finding clear cases', {
    portfolios: switchPortfolios(study, 'test'),
    heldOut: heldOut(study, 'test'),
    b,
    among: among && constant(fingerprintOf([among]), among),
  });
