import { createContext, use, useMemo } from 'react';
import type { Measure } from '../../core/measures/measures';
import { censusTaker, type Census } from '../../core/policies/census';
import type { Contest } from '../../core/policies/contest';
import type { Task } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import type { Groundwork } from '../../engine/tasks/groundwork';
import { useSession } from '../../state/session';
import { useSettled } from '../../state/useStudy';
import { useTask, type Outcome } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { rangeAround, tidyB } from './RiskSlider';

/** What the views of a dataset share, once the first plot can be drawn. */
export interface Workbench extends Groundwork {
  study: Study;
  /** False once the settings have moved on. Work for this study would then only delay the next plot. */
  current: boolean;
}

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export const useWorkbench = (): Workbench => use(WorkbenchContext)!;

/** The shared b. `settledB` follows it when a drag ends. */
export function useRiskAversion() {
  const { defaultB, middleB } = useWorkbench().contest;
  const b = useView((view) => view.settings.b) ?? defaultB;
  const range = useMemo(() => rangeAround(middleB), [middleB]);
  return {
    b,
    settledB: useSettled(b),
    range,
    dragTo: (next: number) => setSettings({ b: tidyB(next, range) }),
  };
}

/** The shared b as of the last release. Unlike `useRiskAversion`, it renders nothing again during a drag. */
export function useSettledB(): number {
  const { defaultB } = useWorkbench().contest;
  const held = useSession((session) => session.held);
  return useSettled(useView((view) => (held ? undefined : view.settings.b))) ?? defaultB;
}

/** The chosen user's id and index, or a clear example's. The index is −1 if the dataset has no such user. */
export function useUser(): { id: string; user: number } {
  const { study, examples } = useWorkbench();
  const { userIds } = study.dataset;
  const id = useView((view) => view.user) ?? userIds[Object.values(examples).flat()[0] ?? 0];
  return useMemo(() => ({ id, user: userIds.indexOf(id) }), [id, userIds]);
}

/** With more users than this, a census takes longer than a frame, and follows a drag on release. */
export const mostLiveUsers = 20_000;

/** Every user's standing at the shared b; with no measures, their cases alone. `measures` must keep its identity. */
export function useCensus(contest: Contest, measures: Measure[]): Census {
  const { heldOut } = useWorkbench();
  const { b, settledB } = useRiskAversion();
  const censusAt = useMemo(
    () => censusTaker(contest, heldOut, measures, measures.length > 0),
    [contest, heldOut, measures],
  );
  const at = contest.fallback.length > mostLiveUsers ? settledB : b;
  return useMemo(() => censusAt(at), [censusAt, at]);
}

/** As `useTask`, for slow work on the workbench's study, which is dropped as soon as that study is out of date. */
export function useSlowTask<Args extends unknown[], T>(
  build: (study: Study, ...args: Args) => Task<T> | undefined,
  ...args: Args
): Outcome<T, [Study, ...Args]> {
  const { study, current } = useWorkbench();
  return useTask<[Study, ...Args], T>(current ? build : noWork, study, ...args);
}

const noWork = () => undefined;
