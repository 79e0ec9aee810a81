import { createContext, use, useMemo } from 'react';
import { popularStop } from '../../core/plan/mixes';
import { setByUser, type Plan } from '../../engine/plan/plan';
import { plottedB, type Plane } from '../../engine/plan/plane';
import { Task } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import { chosenB, setB } from '../../state/protocol';
import { useSession } from '../../state/session';
import { useSettled } from '../../state/useStudy';
import { useTask, type TaskState } from '../../state/useTask';
import { useView } from '../../state/view';
import { mixRange, rangeAround, tidyB } from './controls/RiskSlider';

/** What the views of a dataset share, once the first plot can be drawn. */
export type Analysis<P extends Plane = Plane> = P & {
  study: Study;
  /** False while another is to take its place. Work for this study would then only delay the next plot. */
  current: boolean;
};

export const AnalysisContext = createContext<Analysis | undefined>(undefined);

/** A view of one method names its plane. */
export const useAnalysis = <P extends Plane = Plane>(): Analysis<P> =>
  use(AnalysisContext) as unknown as Analysis<P>;

/** The plan where the user has set no b, once the verdict is in. */
export const AutomaticPlan = createContext<Plan | undefined>(undefined);

/** The plan at a b that the user has set, or else the automatic one. There is none while the plot is provisional. */
function usePlanAt(chosen: number | null): { plan: Plan | undefined; b: number } {
  const analysis = useAnalysis();
  const automatic = use(AutomaticPlan);
  const rule = useView(({ settings }) => settings.rule);
  const { baseline, proposedB, study } = analysis;
  return useMemo(() => {
    const plan = chosen === null ? automatic : setByUser({ baseline, proposedB, rule }, chosen);
    return { plan: study.draft ? undefined : plan, b: plan ? plottedB(analysis, plan) : proposedB };
  }, [chosen, automatic, baseline, proposedB, rule, study, analysis]);
}

/** The shared plan, and the b that it is drawn at. */
export function usePlan() {
  const analysis = useAnalysis();
  const range = useMemo(() => ('mixes' in analysis ? mixRange : rangeAround(analysis.proposedB)), [analysis]);
  return {
    ...usePlanAt(useView(chosenB)),
    range,
    dragTo: (next: number) => setB(next === popularStop ? next : tidyB(next, range)),
  };
}

/** The same as of the last release. Unlike `usePlan`, it renders nothing again during a drag. */
export function useSettledPlan() {
  const held = useSession((session) => session.held);
  return useSettled(usePlanAt(useView((view) => (held ? null : chosenB(view)))));
}

export const useSettledB = (): number => useSettledPlan().b;

/** The chosen user's id and index, or a clear example's. The index is −1 if the dataset has no such user. */
export function useUser(): { id: string; user: number } {
  const { study, examples } = useAnalysis();
  const { userIds } = study.dataset;
  const id = useView((view) => view.user) ?? userIds[examples[0] ?? 0];
  return useMemo(() => ({ id, user: userIds.indexOf(id) }), [id, userIds]);
}

/** With more users than this, placing everyone takes longer than a frame, and follows a drag on release. */
export const mostLiveUsers = 20_000;

/** As `useTask`, for slow work on the analysis's study, which is dropped as soon as that study is out of date. */
export function useSlowTask<Args extends unknown[], T>(
  build: (study: Study, ...args: Args) => Task<T> | undefined,
  ...args: Args
): TaskState<T, [Study, ...Args]> {
  const { study, current } = useAnalysis();
  return useTask<[Study, ...Args], T>(current ? build : noWork, study, ...args);
}

const noWork = () => undefined;
