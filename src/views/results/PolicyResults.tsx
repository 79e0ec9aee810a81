import { comparedModels } from '../../engine/policies/plain';
import { protocolOf } from '../../engine/protocolOf';
import { isPairs } from '../../engine/study';
import { remarks } from '../../engine/tasks/remarks';
import { cohort } from '../../engine/tasks/scores';
import { describeRemarks } from '../../reports/remarks';
import { describeCohort } from '../../reports/scoreTables';
import { useTask } from '../../state/useTask';
import { useWorkbench } from '../shared/workbench';
import { Calibration } from './experiments/Calibration';
import { ColdStart } from './experiments/ColdStart';
import { Repeats } from './experiments/Repeats';
import { Training } from './experiments/Training';

import { Recommendation } from './Recommendation';
import { Switching } from './Switching';

export function PolicyResults() {
  const { study } = useWorkbench();
  const scored = useTask(cohort, study, 'test').value;
  const notes = useTask(remarks, study).value;
  if (!scored) return null;
  if (!scored.users.length) {
    return (
      <p>
        No user has a liked item in the test data, so nothing can be scored. In Settings, lower the liked
        threshold or choose another split.
      </p>
    );
  }
  const paperOnly = !protocolOf(study).sections.includes('advice');
  const lists = paperOnly ? [study.settings.model] : comparedModels(study);
  const footnotes = [describeCohort(scored), ...(notes ? describeRemarks(study, notes, lists) : [])].map(
    (text) => (
      <p key={text} className="aside">
        {text}
      </p>
    ),
  );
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
