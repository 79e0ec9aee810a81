import type { ListId } from '../../engine/settings';
import type { Study } from '../../engine/study';
import { remarks } from '../../engine/tasks/remarks';
import type { Cohort } from '../../engine/tasks/scores';
import { describeRemarks } from '../../reports/remarks';
import { describeCohort } from '../../reports/scoreTables';
import { useTask } from '../../state/useTask';

/** Who was scored, and what a reader of results on these lists should know. */
export function Footnotes({ study, cohort, lists }: { study: Study; cohort: Cohort; lists: ListId[] }) {
  const notes = useTask(remarks, study).value;
  return [describeCohort(cohort), ...(notes ? describeRemarks(study, notes, lists) : [])].map((text) => (
    <p key={text} className="aside">
      {text}
    </p>
  ));
}
