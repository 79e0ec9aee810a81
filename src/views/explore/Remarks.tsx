import { memo } from 'react';
import { sides } from '../../core/portfolio/switch';
import { isPersonal, listOn } from '../../engine/models/listIds';
import { remarks } from '../../engine/scores/remarks';
import { followsPaper, type Study } from '../../engine/study';
import { describeRemarks, protocolCaveats } from '../../reports/remarks';
import { setView } from '../../state/view';
import { useAnalysis, useSlowTask } from '../shared/analysis';

/** What puzzles a newcomer to the paper's plot. */
const readingNotes = (study: Study) => [
  ...(study.settings.longOnly
    ? []
    : ['Weights may be negative, so a mix’s reward can pass the end of the scale.']),
  ...(isPersonal(listOn(study, 'popular'))
    ? []
    : ['The popular list is valued for the average user, so an item in both lists has two places.']),
];

/** What was repaired or adapted on the way to this plot. */
export const Remarks = memo(function Remarks() {
  const { study } = useAnalysis();
  const notes = useSlowTask(remarks).value;
  const general = notes
    ? describeRemarks(
        study,
        notes,
        sides.map((side) => listOn(study, side)),
      )
    : [];
  return (
    <>
      {[followsPaper(study) ? readingNotes(study).join(' ') : '', ...general, ...protocolCaveats(study)]
        .filter(Boolean)
        .map((text) => (
          <p key={text} className="aside">
            {text}
          </p>
        ))}

      {study.dataset.synthetic && (
        <p className="aside">
          This data is synthetic. For real users, drop your own file on this page or{' '}
          <button type="button" className="link" onClick={() => setView({ view: 'data' })}>
            get a dataset
          </button>
          .
        </p>
      )}
    </>
  );
});
