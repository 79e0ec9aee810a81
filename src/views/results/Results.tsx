import './results.css';
import { comparedModels } from '../../engine/policies/plain';
import { protocolOf } from '../../engine/protocolOf';
import { useStudy } from '../../state/useStudy';
import { setView } from '../../state/view';
import { SplitField } from '../settings/SplitField';
import { Footnotes } from './Footnotes';
import { FurtherQuestions } from './FurtherQuestions';
import { Recommendation } from './Recommendation';
import { WhenScored } from './WhenScored';

/** Does personalizing pay, for whom, and from how much history? */
export function Results() {
  const study = useStudy()!;
  if (!protocolOf(study).sections.includes('advice')) {
    return (
      <div className="waiting">
        <p>A paper’s protocol is no ground for choosing what to serve.</p>
        <button type="button" onClick={() => setView({ view: 'papers' })}>
          See its tables in Papers
        </button>
      </div>
    );
  }
  return (
    <div className="page results">
      <div className="row">
        <SplitField study={study} />
      </div>
      <WhenScored study={study}>
        {(cohort) => (
          <>
            <Recommendation study={study} cohort={cohort}>
              <Footnotes study={study} cohort={cohort} lists={comparedModels(study)} />
            </Recommendation>
            <FurtherQuestions study={study} />
          </>
        )}
      </WhenScored>
    </div>
  );
}
