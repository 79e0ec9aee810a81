import { use, type ReactNode } from 'react';
import { Refusal } from '../../core/refusal';
import { Cancelled } from '../../engine/runtime/engine';
import { cancelWork, retry, useSession } from '../../state/session';
import type { TaskState } from '../../state/useTask';
import { Stale } from './stale';

/** The stage and progress of the oldest work under way, with a way to stop it all. */
export function Progress() {
  const activity = useSession(({ reading, activities }) => reading ?? activities[0]);
  const suspended = useSession((session) => session.suspended);
  if (!activity) {
    return (
      suspended && (
        <div className="progress">
          <button type="button" className="quiet" onClick={retry}>
            Resume work
          </button>
        </div>
      )
    );
  }
  return (
    <div className="progress">
      <span>{activity.label}…</span>
      <progress aria-label={activity.label} value={activity.share} />
      <button type="button" className="quiet" onClick={cancelWork}>
        Cancel
      </button>
    </div>
  );
}

export function Failure({ error }: { error: Error }) {
  const cancelled = error instanceof Cancelled;
  return (
    <div className="waiting" role={cancelled ? 'status' : 'alert'}>
      <p>{error.message}</p>
      {!(error instanceof Refusal) && (
        <button type="button" onClick={retry}>
          {cancelled ? 'Resume' : 'Try again'}
        </button>
      )}
    </div>
  );
}

interface WhenReadyProps<T, Args> {
  outcome: TaskState<T, Args>;
  /** It takes no room while it waits, as something else on the page shows the progress. */
  quiet?: boolean;
  /** Gets the result and the arguments that it answers. */
  children: (value: T, args: Args) => ReactNode;
}

/** A task's progress, its failure, or its result, which is dimmed while it is stale. */
export function WhenReady<T, Args>({
  outcome: { value, args, error, stale },
  quiet,
  children,
}: WhenReadyProps<T, Args>) {
  const outerStale = use(Stale);
  if (error) return <Failure error={error} />;
  if (value === undefined) {
    return quiet ? (
      <div aria-busy />
    ) : (
      <div className="waiting" aria-busy>
        <Progress />
      </div>
    );
  }
  return (
    <div className="result" aria-busy={stale}>
      <Stale value={stale || outerStale}>{children(value, args!)}</Stale>
    </div>
  );
}
