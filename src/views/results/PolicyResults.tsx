import { describeCohort } from '../../engine/reports';
import { isPairs, type Study } from '../../engine/study';
import { comparedModels } from '../../engine/tasks/modelTable';
import { remarks } from '../../engine/tasks/remarks';
import { cohort } from '../../engine/tasks/tables';
import { useTask } from '../../state/useTask';
import { useWorkbench } from '../shared/workbench';
import { Calibration } from './experiments/Calibration';
import { ColdStart } from './experiments/ColdStart';
import { Repeats } from './experiments/Repeats';
import { Training } from './experiments/Training';

import { Recommendation } from './Recommendation';
import { Switching } from './Switching';

const allRemarks = (study: Study) =>
  remarks(study, study.settings.preset === 'zhang' ? [study.settings.model] : comparedModels(study));

export function PolicyResults() {
  const { study } = useWorkbench();
  const scored = useTask(cohort, study, 'test').value;
  const notes = useTask(allRemarks, study).value ?? [];
  if (!scored) return null;
  if (!scored.users.length) {
    return (
      <p>
        No user has a liked item in the test data, so nothing can be scored. In Settings, lower the liked
        threshold or choose another split.
      </p>
    );
  }
  // The paper's protocol weakens BPR on purpose, so it is no ground for choosing what to serve.
  const paperOnly = study.settings.preset === 'zhang';
  const footnotes = [describeCohort(scored), ...notes].map((text) => (
    <p key={text} className="aside">
      {text}
    </p>
  ));
  return (
    <>
      {!paperOnly && <Recommendation cohort={scored}>{footnotes}</Recommendation>}
      <Switching cohort={scored}>{paperOnly && footnotes}</Switching>
      <Repeats />
      {!isPairs(study) && <Training />}
      {!isPairs(study) && !paperOnly && (
        <>
          <ColdStart />
          <Calibration />
        </>
      )}
    </>
  );
}
