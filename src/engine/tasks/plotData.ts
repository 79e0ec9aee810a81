import type { Mainstream } from '../../core/data/history';
import type { Slice } from '../../core/data/slice';
import type { SwitchPortfolios } from '../../core/policies/portfolios';
import type { Examples } from '../../core/policies/userCase';
import { fingerprintOf } from '../../io/read/fingerprint';
import { constant, defineStep, gather, job, type Task } from '../runtime/task';
import { studyInput, type Study } from '../study';
import { defaultB, switchPortfolios } from './portfolios';
import { heldOut, known } from './slices';

/** All that the first plot needs, and that any user's case at any b follows from. */
export interface PlotData {
  portfolios: SwitchPortfolios;
  known: Slice;
  heldOut: Slice;
  mainstream: Mainstream;
  /** At the default b. */
  examples: Examples;
}

/** The clearest users of each case: of all, or of those who have a 1 in `among`. */
export const examples = (study: Study, b: number, among?: Uint8Array): Task<Examples> =>
  job('examples', 'Finding clear cases', {
    portfolios: switchPortfolios(study, 'test'),
    heldOut: heldOut(study, 'test'),
    b,
    among: among && constant(fingerprintOf([among]), among),
  });

/** Asks by value, so that a view that wants them at the same b finds them ready. */
const examplesAt = defineStep('examples at', ({ study, b }: { study: Study; b: number }) =>
  examples(study, b),
);

export const plotData = (study: Study): Task<PlotData> =>
  gather({
    portfolios: switchPortfolios(study, 'test'),
    known: known(study, 'test'),
    heldOut: heldOut(study, 'test'),
    mainstream: job('mainstream', 'Counting popularity', { known: known(study, 'test') }),
    examples: examplesAt({ study: studyInput(study), b: defaultB(study) }),
  });
