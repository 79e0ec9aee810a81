import { protocolOf } from '../../engine/protocolOf';
import { listOn, isPairs } from '../../engine/study';
import { WhenScored } from './WhenScored';
import { useAnalysis } from '../shared/analysis';
import { ColdStart } from './ColdStart';
import { Repeats } from './Repeats';
import { Switching } from './Switching';
import { Training } from './Training';
import { Footnotes } from '../results/Footnotes';

/** Zhang et al.'s tables and curves, and the experiments that ask how far they can be trusted. */
export function ZhangResults() {
  const { study } = useAnalysis();
  const rated = !isPairs(study);
  return (
    <WhenScored study={study}>
      {(cohort) => (
        <>
          <Switching cohort={cohort}>
            <Footnotes study={study} cohort={cohort} lists={[listOn(study, 'personalized')]} />
          </Switching>
          <div>
            <Repeats />
            {rated && <Training />}
            {rated && protocolOf(study).sections.includes('advice') && <ColdStart />}
          </div>
        </>
      )}
    </WhenScored>
  );
}
