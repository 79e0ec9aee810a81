import { remarks } from '../../engine/scores/remarks';
import type { ListId } from '../../engine/settings/settings';
import type { Study } from '../../engine/study';
import { describeRemarks } from '../../reports/remarks';
import { useTask } from '../../state/useTask';

/** What a reader of results on these lists should know. */
export function Footnotes({ study, lists }: { study: Study; lists: ListId[] }) {
  const notes = useTask(remarks, study).value;
  return (notes ? describeRemarks(study, notes, lists) : []).map((text) => (
    <p key={text} className="aside">
      {text}
    </p>
  ));
}
