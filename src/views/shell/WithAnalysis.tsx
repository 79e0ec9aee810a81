import { useEffect, useMemo, type ReactNode } from 'react';
import type { RuleName } from '../../core/portfolio/switch';
import { underPaper } from '../../engine/papers/zhang/estimator';
import { plan } from '../../engine/plan/plan';
import { presetSettings } from '../../engine/settings/settings';
import type { Study } from '../../engine/study';
import { chosenB, setB } from '../../state/protocol';
import { useSession } from '../../state/session';
import { useStudy } from '../../state/useStudy';
import { fresh } from '../../state/useTask';
import { setSettings, useView } from '../../state/view';
import { Method } from '../settings/Method';
import {
  AnalysisContext,
  AutomaticPlan,
  useAnalysis,
  usePlan,
  useSlowTask,
  useUser,
} from '../shared/analysis';
import { RiskSlider } from '../shared/controls/RiskSlider';
import { Stale } from '../shared/stale';
import { WhenReady } from '../shared/Waiting';
import { useAnalysisOf } from './useAnalysisOf';
import { UserPicker } from './UserPicker';
import css from './shell.module.css';

/**
 * Shows the shared controls and its children once the models are trained. While they retrain, the old ones stay, dimmed.
 * `inPapers` is for the one view that has the paper's method whatever the settings say, and serves nobody.
 */
export function WithAnalysis({ inPapers = false, children }: { inPapers?: boolean; children: ReactNode }) {
  const own = useStudy()!;
  const study = useMemo(() => (inPapers ? underPaper(own) : own), [own, inPapers]);
  const outcome = useAnalysisOf(study);
  return (
    <>
      <WhenReady outcome={outcome}>
        {(analysis) => (
          <AnalysisContext value={analysis}>
            <WithPlan judged={!inPapers}>
              <SharedControls inPapers={inPapers} />
              {children}
            </WithPlan>
          </AnalysisContext>
        )}
      </WhenReady>
      {outcome.error && (
        <button
          type="button"
          className="quiet centred"
          onClick={() => setSettings(presetSettings('advice', study.dataset))}
        >
          Go back to the default settings
        </button>
      )}
    </>
  );
}

const automaticPlan = (study: Study, rule: RuleName, wanted: boolean) =>
  wanted ? plan(study, { b: null, rule }) : undefined;

/** A b that the user has set needs no verdict. Otherwise exports wait for it. */
function WithPlan({ judged, children }: { judged: boolean; children: ReactNode }) {
  const { current } = useAnalysis();
  const rule = useView(({ settings }) => settings.rule);
  const wanted = useView((view) => judged && chosenB(view) === null);
  const { value } = fresh(useSlowTask(automaticPlan, rule, wanted));
  return (
    <AutomaticPlan value={value}>
      <Stale value={!current || (wanted && !value)}>{children}</Stale>
    </AutomaticPlan>
  );
}

function SharedControls({ inPapers }: { inPapers: boolean }) {
  const analysis = useAnalysis();
  const { b, range } = usePlan();
  const { id } = useUser();
  const [shownB, shownUser] = [
    useView(chosenB) === null ? b : undefined,
    useView((view) => view.user) || !analysis.current ? undefined : id,
  ];
  useEffect(() => {
    useSession.setState({ resolved: { b: shownB, user: shownUser } });
    return () => useSession.setState({ resolved: {} });
  }, [shownB, shownUser]);

  const mixed = 'mixes' in analysis;
  return (
    <div className={css.controls}>
      {!inPapers && <UserPicker />}
      {!inPapers && <Method />}
      <RiskSlider
        b={b}
        range={range}
        onChange={setB}
        onReset={() => setB(null)}
        endsOnPopular={mixed}
        proposed={mixed && analysis.current ? analysis.proposedB : undefined}
      />
    </div>
  );
}
