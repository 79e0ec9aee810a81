import './results.css';
import { lacking } from '../../core/measures/gains';
import { protocolOf } from '../../engine/protocolOf';
import { gather } from '../../engine/runtime/task';
import { isPersonal, labelOf, listOn, popularModel, standardModels, type Study } from '../../engine/study';
import { adviceSection } from '../../reports/advice';
import { gainsSection } from '../../reports/whoGains';
import { useStudy } from '../../state/useStudy';
import { useTask } from '../../state/useTask';
import { setSettings, setView } from '../../state/view';
import { GoalFields, SplitField } from '../settings/SplitField';
import { SelectField } from '../shared/fields';
import { WhenReady } from '../shared/Waiting';
import { Answer } from './Answer';
import { FurtherQuestions } from './FurtherQuestions';
import { Gains } from './Gains';
import { Models } from './Models';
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
      <div className="row question">
        <SplitField study={study} />
        <BaselineField study={study} />
        <GoalFields study={study} />
      </div>
      <WhenScored study={study}>{() => <Findings study={study} />}</WhenScored>
    </div>
  );
}

function BaselineField({ study }: { study: Study }) {
  const others = standardModels(study).filter((id) => !isPersonal(id) && id !== popularModel(study));
  if (!others.length) return null;
  return (
    <SelectField
      label="Against"
      value={others.find((id) => id === listOn(study, 'popular')) ?? 'best'}
      options={[['best', 'The best popular list'], ...others.map((id) => [id, labelOf(study, id)] as const)]}
      onChange={(id) => setSettings({ baseline: id === 'best' ? null : id })}
    />
  );
}

const numbersOf = (study: Study) =>
  gather({
    advice: adviceSection.numbers(study, { b: null }),
    gains: gainsSection.numbers(study, { b: null }),
  });

function Findings({ study: asked }: { study: Study }) {
  return (
    <WhenReady outcome={useTask(numbersOf, asked)}>
      {(numbers, [study]) => {
        const advice = adviceSection.write(study, numbers.advice);
        return (
          <>
            <Answer study={study} report={advice} />
            {!lacking(advice.found) && <Gains report={gainsSection.write(study, numbers.gains)} />}
            <Models study={study} report={advice} />
            <FurtherQuestions study={study} />
          </>
        );
      }}
    </WhenReady>
  );
}
