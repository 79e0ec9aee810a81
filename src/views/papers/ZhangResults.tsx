import { listOn } from '../../engine/models/listIds';
import { isPairs } from '../../engine/study';
import { describeCohort } from '../../reports/scoreTables';
import { advises } from '../../reports/section';
import { Footnotes } from '../results/Footnotes';
import { useAnalysis } from '../shared/analysis';
import { ColdStart } from './ColdStart';
import { Repeats } from './Repeats';
import { Switching } from './Switching';
import { Training } from './Training';
import { WhenScored } from './WhenScored';

/** Zhang et al.'s tables and curves, and the experiments that ask how far they can be trusted. */
export function ZhangResults() {
  const { study } = useAnalysis();
  const rated = !isPairs(study);
  return (
    <WhenScored study={study}>
      {(cohort) => (
        <>
          <Switching cohort={cohort}>
            <p className="aside">{describeCohort(cohort)}</p>
            <Footnotes study={study} lists={[listOn(study, 'personalized')]} />
          </Switching>
          <div>
            <Repeats />
            {rated && <Training />}
            {rated && advises(study) && <ColdStart />}
          </div>
        </>
      )}
    </WhenScored>
  );
}
