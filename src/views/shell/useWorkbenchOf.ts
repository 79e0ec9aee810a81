import { useMemo, useState } from 'react';
import { sides } from '../../core/portfolio/switch';
import { Cancelled } from '../../engine/runtime/engine';
import { listOn, vary, type Study } from '../../engine/study';
import { groundwork } from '../../engine/tasks/groundwork';
import { lists } from '../../engine/tasks/lists';
import { useTask, type TaskState } from '../../state/useTask';
import { engine } from '../../workers/engine';
import type { Workbench } from '../shared/workbench';

/** Nothing where the tuned lists are at hand, or are no different. Blend is too slow to be made twice. */
function untunedGroundwork(untuned: Study, study: Study) {
  const awaitsTuning = sides.some((side) => {
    const [own, quick] = [study, untuned].map((each) => lists(each, 'test', listOn(study, side)));
    return own.key !== quick.key && !engine.peek(own);
  });
  const blends = sides.some((side) => listOn(study, side) === 'blend');
  return awaitsTuning && !blends ? groundwork(untuned) : undefined;
}

/** It waits for the untuned one, which it would otherwise hold up. */
const tunedGroundwork = (study: Study, untuned: Study, standsIn: boolean) =>
  standsIn || !untunedGroundwork(untuned, study) ? groundwork(study) : undefined;

/** A study's workbench. One on untuned models comes first, and stands in until the tuned one is ready. */
export function useWorkbenchOf(study: Study): TaskState<Workbench> {
  const untuned = useMemo(() => vary(study, { tune: false }), [study]);
  const first = useTask(untunedGroundwork, untuned, study);
  const quick = first.stale ? undefined : first.value;
  const final = useTask(tunedGroundwork, study, untuned, Boolean(quick));
  const tuned = final.stale ? undefined : final.value;

  const arrived = useMemo((): Workbench | undefined => {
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
