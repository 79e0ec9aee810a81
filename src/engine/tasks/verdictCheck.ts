import { greatest } from 'd3';
import type { ChanceRecord } from '../../core/learned/chance';
import { directionOf, type Measure } from '../../core/measures/measures';
import { meanOf, type Difference } from '../../core/measures/statistics';
import type { VerdictShares } from '../../core/policies/verdictShares';
import { sides } from '../../core/portfolio/switch';
import { plainPolicy } from '../policies/plain';
import { switchPolicy } from '../policies/switch';
import { mainMeasureOf } from '../protocolOf';
import { all, constant, defineStep, gather, job, partOf, type Task } from '../runtime/task';
import type { ListId } from '../settings';
import { listOn, studyInput, type Study } from '../study';
import { chanceRecord } from './chance';
import { defaultB, switchPortfolios } from './portfolios';
import { rowOf, type Row } from './tables';

/** How Explore's verdicts and chances fared on the test data. */
export interface VerdictCheck {
  b: number;
  measure: Measure;
  /** Whichever of the two plain lists did better there, which is known only afterwards, and its mean score. */
  plain: ListId;
  plainMean: number;
  /** Of the lists that Quad picks, from that one. */
  difference: Difference;
  shares: VerdictShares;
  chance: ChanceRecord | undefined;
}

const betterPlain = defineStep(
  'better plain list',
  ({ rows: [picked, ...plain], direction }: { rows: Row[]; direction: number }) => {
    const better = greatest(plain, ({ scores }) => direction * meanOf(scores[0]))!;
    return {
      side: plain.indexOf(better),
      mean: meanOf(better.scores[0]),
      contrasts: [{ system: picked.scores[0], baseline: better.scores[0], direction }],
    };
  },
);

const checkAt = defineStep(
  'verdict check',
  ({ study, b }: { study: Study; b: number }): Task<VerdictCheck> => {
    const measure = mainMeasureOf(study);
    const shown = sides.map((side) => listOn(study, side));
    const policies = [switchPolicy('Quad', { b }), ...shown.map(plainPolicy)];
    const rows = all(policies.map((policy) => rowOf(study, 'test', policy, [measure])));
    const better = betterPlain({ rows, direction: directionOf(measure) });
    const differences = job('compare', 'Testing the differences', {
      contrasts: partOf(better, 'contrasts'),
      seed: study.settings.seed,
    });
    return gather({
      b,
      measure,
      plain: partOf(constant(shown, shown), partOf(better, 'side')),
      plainMean: partOf(better, 'mean'),
      difference: partOf(differences, 0),
      shares: job('verdictShares', 'Counting verdicts', { portfolios: switchPortfolios(study, 'test'), b }),
      chance: chanceRecord(study),
    });
  },
);

export const verdictCheck = (study: Study, b: number | null): Task<VerdictCheck> =>
  checkAt({ study: studyInput(study), b: b ?? defaultB(study) });
