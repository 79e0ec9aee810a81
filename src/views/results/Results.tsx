import './results.css';
import { useMemo } from 'react';
import { lacking } from '../../core/measures/gains';
import { protocolOf } from '../../engine/protocolOf';
import { gather } from '../../engine/runtime/task';
import { isPersonal, labelOf, listOn, popularModel, standardModels, type Study } from '../../engine/study';
import { hasTimes, isTimeline } from '../../engine/timeline';
import { adviceSection } from '../../reports/advice';
import { gainsSection } from '../../reports/whoGains';
import { useStudy } from '../../state/useStudy';
import { useTask } from '../../state/useTask';
import { setSettings, setView } from '../../state/view';
import { GoalFields, SplitField } from '../settings/SplitField';
import { SelectField } from '../shared/fields';
import { WhenReady } from '../shared/Waiting';
import { CutChart } from '../timeline/CutChart';
import { Answer } from './Answer';
import { FurtherQuestions } from './FurtherQuestions';
import { Gains } from './Gains';
import { Models } from './Models';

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
      <Findings study={study} />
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
  const outcome = useTask(numbersOf, asked);
  const { value: numbers, args } = outcome;
  const reports = useMemo(
    () =>
      numbers &&
      args && {
        advice: adviceSection.write(args[0], numbers.advice),
        gains: gainsSection.write(args[0], numbers.gains),
      },
    [numbers, args],
  );
  const written = { ...outcome, value: reports };
  // The cut stays in reach when it has been dragged to where there is no answer.
  return (
    <>
      <WhenReady outcome={written}>
        {({ advice }, [study]) => <Answer study={study} report={advice} />}
      </WhenReady>
      {isTimeline(asked) && hasTimes(asked.dataset) && <CutChart study={asked} />}
      {reports && reports.advice.found.scored.users.length > 0 && (
        <WhenReady outcome={written}>
          {({ advice, gains }, [study]) => (
            <>
              {!lacking(advice.found) && <Gains report={gains} />}
              <Models study={study} report={advice} />
              <FurtherQuestions study={study} />
            </>
          )}
        </WhenReady>
      )}
    </>
  );
}
