import { memo, useMemo, type ReactNode } from 'react';
import type { Explanation } from '../../core/models/reasons';
import { messageOf, Refusal } from '../../core/refusal';
import { caseCaption } from '../../reports/caption';
import { casePanel, pinnedPlotData, pinnedReasons, type Pin } from '../../reports/casePanels';
import { all, gather } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import type { PlotData } from '../../engine/tasks/plotData';
import { caseForms, panelNumbers, type PanelOptions } from '../../figures/cases/CasePanels';
import { panelLetter } from '../../figures/cases/layOutPanels';
import { briefReasons } from '../../reports/reasons';
import { useTask } from '../../state/useTask';
import { PageFigure } from '../shared/PageFigure';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { Failure, WhenReady } from '../shared/Waiting';
import { useAnalysis } from '../shared/analysis';

/** What a panel is made from. */
interface Ground {
  ground: PlotData;
  reasons: Map<number, Explanation> | undefined;
}

const plots = (study: Study, pins: Pin[], explained: boolean | undefined) =>
  all<Ground>(
    pins.map((pin) =>
      gather({
        ground: pinnedPlotData(study, pin),
        reasons: explained ? pinnedReasons(study, pin) : undefined,
      }),
    ),
  );

/** The pins as a figure, under `children`. */
export function CaseFigure({
  pins: asked,
  options,
  children,
}: {
  pins: Pin[];
  options: PanelOptions;
  children: ReactNode;
}) {
  const outcome = useTask(plots, useAnalysis().study, asked, options.reasons);
  return (
    <WhenReady outcome={outcome}>
      {(grounds, [study, pins]) => (
        <Panels study={study} pins={pins} grounds={grounds} options={options} heading={children} />
      )}
    </WhenReady>
  );
}

interface PanelsProps {
  study: Study;
  pins: Pin[];
  grounds: Ground[];
  options: PanelOptions;
  heading: ReactNode;
}

function panelsOf(study: Study, pins: Pin[], grounds: Ground[]) {
  const panels = [];
  for (const [k, pin] of pins.entries()) {
    try {
      const { ground, reasons } = grounds[k];
      const panel = casePanel(study, pin, ground);
      const inWords = (item: number) => briefReasons(reasons!.get(item)!, panel.titles);
      panels.push({
        ...panel,
        reasons: reasons && Array.from(panel.userPortfolios.personalized.items, inWords),
      });
    } catch (error) {
      return new Refusal(`Panel ${panelLetter(k)} cannot be drawn. ${messageOf(error)}`);
    }
  }
  return panels;
}

const Panels = memo(function Panels({ study, pins, grounds, options, heading }: PanelsProps) {
  const panels = useMemo(() => panelsOf(study, pins, grounds), [study, pins, grounds]);
  const forms = useMemo(() => caseForms(panels instanceof Refusal ? [] : panels, options), [panels, options]);
  if (panels instanceof Refusal) return <Failure error={panels} />;
  return (
    <>
      <PageFigure
        id="case-study"
        title="Case study"
        heading={heading}
        {...forms}
        ignoresSliders
        data={() => panelNumbers(panels)}
        caption={caseCaption(study, pins)}
      />
      <ProtocolCaveats />
    </>
  );
});
