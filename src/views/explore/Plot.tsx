import { useMemo } from 'react';
import { estimators, type EstimatorId } from '../../core/estimators/estimators';
import { unitsOf } from '../../engine/study';
import type { Domain } from '../../figures/parts/look';
import type { PlottedList } from '../../figures/plane/RiskPlot';
import { useView } from '../../state/view';
import { LiveRiskPlot } from '../shared/LiveRiskPlot';
import { useRiskAversion, useUser, useAnalysis } from '../shared/analysis';
import { changeSettings } from './changeSettings';
import { WithTerms } from './terms';
import { Tour, useTouredPart } from './Tour';
import { showTourStep } from './tourState';

interface PlotProps {
  lists: PlottedList[];
  home: Domain;
  lit: string | undefined;
  onLight: (key: string | undefined) => void;
}

/** The user's two lists in the plane of reward and risk, with the choice of method and the tour. */
export function Plot(props: PlotProps) {
  const { study } = useAnalysis();
  const { b, range, dragTo } = useRiskAversion();
  const units = useMemo(() => unitsOf(study), [study]);
  const emphasis = useTouredPart();
  return (
    <div className="plot">
      <h2 className="unseen">Reward and risk</h2>
      <LiveRiskPlot heading={heading} {...{ units, b, range, emphasis }} onB={dragTo} {...props} />
      <Tour />
    </div>
  );
}

/** Each method brings its own rule, its own b and its own way with negative weights. */
function Method() {
  const { feedback } = useAnalysis().study.dataset.scale;
  const { id } = useUser();
  const estimator = useView((view) => view.settings.estimator);
  const offered = [...new Set<EstimatorId>(['light', 'paper', estimator])].filter((name) =>
    estimators[name].accepts.includes(feedback),
  );
  const choose = (name: EstimatorId) =>
    changeSettings(id, { estimator: name, rule: name === 'paper' ? 'Dom' : 'Quad', b: null, longOnly: null });
  return (
    offered.length > 1 && (
      <div className="method" role="group" aria-label="Reward and risk are">
        {offered.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === estimator}
            onClick={() => name !== estimator && choose(name)}
          >
            {estimators[name].label}
          </button>
        ))}
      </div>
    )
  );
}

const heading = (
  <>
    <div className="row">
      <Method />
      <button type="button" className="quiet" onClick={() => showTourStep(0)}>
        How to read this
      </button>
    </div>
    <p className="aside">
      <WithTerms>
        Up and left is better. Each large mark is the mix of a list’s items that is best at this b.
      </WithTerms>
    </p>
  </>
);
