import { cohort } from '../../engine/scores/scores';
import { experiments, type Experiment } from '../../reports/zhangExperiments';
import { fresh, useTask } from '../../state/useTask';
import { useView } from '../../state/view';
import { Blocks } from '../results/Blocks';
import { useMeasure } from '../results/choices';
import { useAnalysis, useSettledB, useSlowTask } from '../shared/analysis';
import { Fold } from '../shared/controls/Fold';
import { WhenReady } from '../shared/Waiting';
import { Switching } from './Switching';

/** Zhang et al.'s tables and curves, and the experiments that ask how far they can be trusted. */
export function ZhangResults() {
  const { study } = useAnalysis();
  const outcome = useTask(cohort, study, 'test');
  if (!outcome.value) return <WhenReady outcome={outcome}>{() => null}</WhenReady>;
  if (!outcome.value.users.length) return <p>{nobodyScored}</p>;
  const offered = experiments.filter((experiment) => experiment.applies(study));
  return (
    <>
      <Switching cohort={outcome.value} />
      <div>
        {offered.map((experiment) => (
          <Fold key={experiment.id} {...experiment}>
            <Findings experiment={experiment} />
          </Fold>
        ))}
      </div>
    </>
  );
}

const nobodyScored =
  'No user has a liked item in the test data, so nothing can be scored. In Settings, lower the liked threshold or choose another split.';

function Findings({ experiment }: { experiment: Experiment }) {
  const measure = useMeasure(useAnalysis().study);
  const rule = useView((view) => view.settings.rule);
  return (
    <WhenReady outcome={fresh(useSlowTask(experiment.numbers, useSettledB()))}>
      {(numbers, [study, b]) => <Blocks blocks={experiment.write(study, numbers, { b, rule, measure })} />}
    </WhenReady>
  );
}
