import { memo } from 'react';
import type { UserPortfolios } from '../../core/policies/userCase';
import { sides } from '../../core/portfolio/switch';
import { isLongOnly, isPersonal, listOn, type Study } from '../../engine/study';
import { plotRemarks } from '../../engine/tasks/remarks';
import { listName, sideNames } from '../../reports/wording';
import { formatShare } from '../../io/write/numbers';
import { describeRemarks, protocolCaveats } from '../../reports/remarks';
import { setView } from '../../state/view';
import { useSlowTask, useAnalysis } from '../shared/analysis';

/** What puzzles a newcomer to the plot. */
const readingNotes = (study: Study) => [
  ...(isLongOnly(study) ? [] : ['Weights may be negative, so a mix’s reward can pass the end of the scale.']),
  ...(study.settings.estimator === 'paper' && !isPersonal(listOn(study, 'popular'))
    ? ['The popular list is valued for the average user, so an item in both lists has two places.']
    : []),
];

/** What was repaired or adapted on the way to this plot. */
export const Remarks = memo(function Remarks({ userPortfolios }: { userPortfolios: UserPortfolios }) {
  const { study } = useAnalysis();
  const notes = useSlowTask(plotRemarks).value;
  const general = notes
    ? describeRemarks(
        study,
        notes,
        sides.map((side) => listOn(study, side)),
      )
    : [];
  const repairs = sides
    .filter((side) => userPortfolios[side].shrinkage > 0)
    .map(
      (side) =>
        `The correlations in ${listName(sideNames(study), side)} left no stable optimum, and were shrunk toward 0 by ${formatShare(userPortfolios[side].shrinkage)}.`,
    );
  return (
    <>
      {[readingNotes(study).join(' '), ...repairs, ...general, ...protocolCaveats(study)]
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
