import { createContext, use, useMemo } from 'react';
import type { Measure } from '../../core/measures/measures';
import { trackOptima, type Optima } from '../../core/policies/optima';
import type { SwitchPortfolios } from '../../core/policies/portfolios';
import type { Task } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import type { PlotData } from '../../engine/tasks/plotData';
import { useSession } from '../../state/session';
import { useSettled } from '../../state/useStudy';
import { useTask, type TaskState } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { rangeAround, tidyB } from './RiskSlider';

/** What the views of a dataset share, once the first plot can be drawn. */
export interface Analysis extends PlotData {
  study: Study;
  /** False while another is to take its place. Work for this study would then only delay the next plot. */
  current: boolean;
  /** Its models have their usual settings, and stand in while they are tuned. */
  untuned: boolean;
}

export const AnalysisContext = createContext<Analysis | undefined>(undefined);

export const useAnalysis = (): Analysis => use(AnalysisContext)!;

/** The shared b. `settledB` follows it when a drag ends. */
export function useRiskAversion() {
  const { defaultB, middleB } = useAnalysis().portfolios;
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
  const { defaultB } = useAnalysis().portfolios;
  const held = useSession((session) => session.held);
  return useSettled(useView((view) => (held ? undefined : view.settings.b))) ?? defaultB;
}

/** The chosen user's id and index, or a clear example's. The index is −1 if the dataset has no such user. */
export function useUser(): { id: string; user: number } {
  const { study, examples } = useAnalysis();
  const { userIds } = study.dataset;
  // Among chances, a list dominates mostly where both hold much the same items.
  const preferred = study.settings.estimator === 'light' ? examples['personalized-riskier'] : [];
  const id =
    useView((view) => view.user) ?? userIds[[...preferred, ...Object.values(examples).flat()][0] ?? 0];
  return useMemo(() => ({ id, user: userIds.indexOf(id) }), [id, userIds]);
}

/** With more users than this, finding every optimum takes longer than a frame, and follows a drag on release. */
export const mostLiveUsers = 20_000;

/** Every user's optima at the shared b; with no measures, their cases alone. `measures` must keep its identity. */
export function useOptima(portfolios: SwitchPortfolios, measures: Measure[]): Optima {
  const { heldOut } = useAnalysis();
  const { b, settledB } = useRiskAversion();
  const optimaAt = useMemo(
    () =>
      measures.length
        ? trackOptima(portfolios, { heldOut, measures })
        : trackOptima(portfolios, undefined, false),
    [portfolios, heldOut, measures],
  );
  const at = portfolios.fallback.length > mostLiveUsers ? settledB : b;
  return useMemo(() => optimaAt(at), [optimaAt, at]);
}

/** As `useTask`, for slow work on the analysis's study, which is dropped as soon as that study is out of date. */
export function useSlowTask<Args extends unknown[], T>(
  build: (study: Study, ...args: Args) => Task<T> | undefined,
  ...args: Args
): TaskState<T, [Study, ...Args]> {
  const { study, current } = useAnalysis();
  return useTask<[Study, ...Args], T>(current ? build : noWork, study, ...args);
}

const noWork = () => undefined;
