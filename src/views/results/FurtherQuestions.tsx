import { isPairs, type Study } from '../../engine/study';
import { Fold } from '../shared/Fold';
import { Calibration } from './Calibration';

/** What lies under the answer, each part folded until it is asked for. */
export function FurtherQuestions({ study }: { study: Study }) {
  return (
    <div>
      {!isPairs(study) && (
        <Fold id="calibration" title="Can the learned chances be trusted?">
          <Calibration study={study} />
        </Fold>
      )}
    </div>
  );
}
