import { memo, useMemo, type ReactNode } from 'react';
import { messageOf, Refusal } from '../../core/refusal';
import { caseCaption } from '../../engine/caption';
import { casePanel, pinnedGroundwork, type Pin } from '../../engine/casePanels';
import { all } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import type { Groundwork } from '../../engine/tasks/groundwork';
import { caseForms, panelNumbers, type PanelOptions } from '../../figures/cases/CasePanels';
import { panelLetter } from '../../figures/cases/layOutPanels';
import { useTask } from '../../state/useTask';
import { PageFigure } from '../shared/PageFigure';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { Failure, WhenReady } from '../shared/Waiting';
import { useWorkbench } from '../shared/workbench';

const groundworks = (study: Study, pins: Pin[]) => all(pins.map((pin) => pinnedGroundwork(study, pin)));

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
  const outcome = useTask(groundworks, useWorkbench().study, asked);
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
  grounds: Groundwork[];
  options: PanelOptions;
  heading: ReactNode;
}

function panelsOf(study: Study, pins: Pin[], grounds: Groundwork[]) {
  const panels = [];
  for (const [k, pin] of pins.entries()) {
    try {
      panels.push(casePanel(study, pin, grounds[k]));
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
