import { useMemo, useState } from 'react';
import { sides } from '../../core/portfolio/switch';
import { Cancelled } from '../../engine/runtime/engine';
import { listOn, vary, type Study } from '../../engine/study';
import { plotData } from '../../engine/tasks/plotData';
import { lists } from '../../engine/tasks/lists';
import { useTask, type TaskState } from '../../state/useTask';
import { engine } from '../../workers/engine';
import type { Analysis } from '../shared/analysis';

/** Nothing where the tuned lists are at hand, or are no different. Blend is too slow to be made twice. */
function untunedPlotData(untuned: Study, study: Study) {
  const awaitsTuning = sides.some((side) => {
    const [own, quick] = [study, untuned].map((each) => lists(each, 'test', listOn(study, side)));
    return own.key !== quick.key && !engine.peek(own);
  });
  const blends = sides.some((side) => listOn(study, side) === 'blend');
  return awaitsTuning && !blends ? plotData(untuned) : undefined;
}

/** It waits for the untuned one, which it would otherwise hold up. */
const tunedPlotData = (study: Study, untuned: Study, standsIn: boolean) =>
  standsIn || !untunedPlotData(untuned, study) ? plotData(study) : undefined;

/** A study's analysis. One on untuned models comes first, and stands in until the tuned one is ready. */
export function useAnalysisOf(study: Study): TaskState<Analysis> {
  const untuned = useMemo(() => vary(study, { tune: false }), [study]);
  const first = useTask(untunedPlotData, untuned, study);
  const quick = first.stale ? undefined : first.value;
  const final = useTask(tunedPlotData, study, untuned, Boolean(quick));
  const tuned = final.stale ? undefined : final.value;

  const arrived = useMemo((): Analysis | undefined => {
    // The example that was shown first stays, rather than change under the reader's eyes.
    if (tuned) return { ...tuned, examples: (quick ?? tuned).examples, study, current: true, untuned: false };
    return quick && { ...quick, study: untuned, current: false, untuned: true };
  }, [tuned, quick, study, untuned]);
  const [last, setLast] = useState(arrived);
  if (arrived && arrived !== last) setLast(arrived);
  const earlier = useMemo(() => last && { ...last, current: false }, [last]);

  const error = first.error ?? final.error;
  if (error && !(quick && error instanceof Cancelled)) return { stale: false, error };
  return arrived ? { value: arrived, stale: false } : { value: earlier, stale: Boolean(earlier) };
}
