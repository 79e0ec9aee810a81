import { useMemo, useState } from 'react';
import { isRealMix } from '../../core/plan/examples';
import { mixOf, placesAt } from '../../core/plan/mixes';
import { sides } from '../../core/portfolio/switch';
import { listOn } from '../../engine/models/listIds';
import { lists } from '../../engine/plan/lists';
import { plane } from '../../engine/plan/plane';
import { Cancelled } from '../../engine/runtime/engine';
import { followsPaper, vary, type Study } from '../../engine/study';
import { useTask, type TaskState } from '../../state/useTask';
import { engine } from '../../workers/engine';
import type { Analysis } from '../shared/analysis';

/** On fewer rows than this, the final plot comes about as soon as a draft would. */
const leastDrafted = 50_000;

/** Nothing where the final plane is at hand, or is no slower. */
function draftPlane(draft: Study, study: Study) {
  const slower = followsPaper(study)
    ? sides.some(
        (side) =>
          new Set([study, draft].map((each) => lists(each, 'test', listOn(study, side)).key)).size > 1,
      )
    : study.dataset.ratings.item.length >= leastDrafted;
  return slower && !engine.peek(plane(study)) ? plane(draft) : undefined;
}

/** It waits for the draft, which it would otherwise hold up. */
const finalPlane = (study: Study, draft: Study, standsIn: boolean) =>
  standsIn || !draftPlane(draft, study) ? plane(study) : undefined;

/** A study's analysis. A draft, untuned and from one source, comes first and stands in until that is ready. */
export function useAnalysisOf(study: Study): TaskState<Analysis> {
  const draft = useMemo(() => ({ ...vary(study, { tune: false }), draft: true }), [study]);
  const first = useTask(draftPlane, draft, study);
  const quick = first.stale ? undefined : first.value;
  const final = useTask(finalPlane, study, draft, Boolean(quick));
  const ready = final.stale ? undefined : final.value;

  const arrived = useMemo((): Analysis | undefined => {
    if (!ready) return quick && { ...quick, study: draft, current: false };
    // The example that was shown first stays if it is still one, rather than change under the reader's eyes.
    const [shown] = quick?.examples ?? [];
    const stays =
      shown !== undefined &&
      (!('mixes' in ready) || isRealMix(placesAt(mixOf(ready.mixes, shown), ready.proposedB)));
    return { ...ready, examples: stays ? quick!.examples : ready.examples, study, current: true };
  }, [ready, quick, study, draft]);
  const [last, setLast] = useState(arrived);
  if (arrived && arrived !== last) setLast(arrived);
  const earlier = useMemo(() => last && { ...last, current: false }, [last]);

  const error = first.error ?? final.error;
  if (error && !(quick && error instanceof Cancelled)) return { stale: false, error };
  return arrived ? { value: arrived, stale: false } : { value: earlier, stale: Boolean(earlier) };
}
