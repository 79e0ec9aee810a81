import type { ReactNode } from 'react';
import type { Study } from '../../engine/study';
import { cohort, type Cohort } from '../../engine/scores/scores';
import { useTask } from '../../state/useTask';
import { WhenReady } from '../shared/Waiting';

/** Shows its children once it is known that the test data can score someone. */
export function WhenScored({ study, children }: { study: Study; children: (cohort: Cohort) => ReactNode }) {
  const outcome = useTask(cohort, study, 'test');
  if (!outcome.value) return <WhenReady outcome={outcome}>{() => null}</WhenReady>;
  if (outcome.value.users.length) return children(outcome.value);
  return (
    <p>
      No user has a liked item in the test data, so nothing can be scored. In Settings, lower the liked
      threshold or choose another split.
    </p>
  );
}
