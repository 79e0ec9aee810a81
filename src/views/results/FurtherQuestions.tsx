import { isPairs, type Study } from '../../engine/study';
import { hasTimes } from '../../engine/timeline';
import { BeyondAccuracy } from '../items/BeyondAccuracy';
import { Caution } from '../items/Caution';
import { Fold } from '../shared/Fold';
import { OverTime } from '../timeline/OverTime';
import { Calibration } from './Calibration';
import { Tuning } from './Tuning';
import { VerdictCheck } from './VerdictCheck';

/** What lies under the answer, each part folded until it is asked for. */
export function FurtherQuestions({ study }: { study: Study }) {
  return (
    <div>
      {hasTimes(study.dataset) && !isPairs(study) && (
        <Fold
          id="over-time"
          title="Does it hold over time?"
          about="The same comparison at four successive cuts."
        >
          <OverTime study={study} />
        </Fold>
      )}
      <Fold
        id="beyond-accuracy"
        title="What else do the lists do?"
        about="Reach, novelty and variety, for each model."
      >
        <BeyondAccuracy study={study} />
      </Fold>
      {!isPairs(study) && (
        <Fold
          id="caution"
          title="What does caution buy?"
          about="Accuracy against variety, reach and safety, along b."
        >
          <Caution study={study} />
        </Fold>
      )}
      <Fold id="tuning" title="How were the models tuned?">
        <Tuning study={study} />
      </Fold>
      <Fold
        id="chance"
        title="Does the verdict come true?"
        about="Explore’s verdicts and chances, against what happened."
      >
        <VerdictCheck study={study} />
      </Fold>
      {!isPairs(study) && (
        <Fold id="calibration" title="Can the learned chances be trusted?">
          <Calibration study={study} />
        </Fold>
      )}
    </div>
  );
}
