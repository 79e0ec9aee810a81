import { memo, useMemo, type ReactNode } from 'react';
import type { RuleName } from '../../core/portfolio/switch';
import { messageOf, Refusal } from '../../core/refusal';
import { all } from '../../engine/runtime/task';
import type { Study } from '../../engine/study';
import { caseForms, panelNumbers, type PanelOptions } from '../../figures/cases/CasePanels';
import { panelLetter } from '../../figures/cases/layOutPanels';
import { caseCaption } from '../../reports/caption';
import { casePanel, pinNumbers, type Pin, type PinNumbers } from '../../reports/casePanels';
import { useView } from '../../state/view';
import { useSlowTask } from '../shared/analysis';
import { PageFigure } from '../shared/figure/PageFigure';
import { ProtocolCaveats } from '../shared/ProtocolCaveats';
import { Failure, WhenReady } from '../shared/Waiting';

const plots = (study: Study, pins: Pin[], rule: RuleName, explained: boolean | undefined) =>
  all(pins.map((pin) => pinNumbers(study, pin, rule, explained)));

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
  const outcome = useSlowTask(
    plots,
    asked,
    useView(({ settings }) => settings.rule),
    options.reasons,
  );
  return (
    <WhenReady outcome={outcome}>
      {(numbers, [study, pins]) => (
        <Panels study={study} pins={pins} numbers={numbers} options={options} heading={children} />
      )}
    </WhenReady>
  );
}

interface PanelsProps {
  study: Study;
  pins: Pin[];
  numbers: PinNumbers[];
  options: PanelOptions;
  heading: ReactNode;
}

function panelsOf(study: Study, pins: Pin[], numbers: PinNumbers[]) {
  const panels = [];
  for (const [k, pin] of pins.entries()) {
    try {
      panels.push(casePanel(study, pin, numbers[k]));
    } catch (error) {
      return new Refusal(`Panel ${panelLetter(k)} cannot be drawn. ${messageOf(error)}`);
    }
  }
  return panels;
}

const Panels = memo(function Panels({ study, pins, numbers, options, heading }: PanelsProps) {
  const panels = useMemo(() => panelsOf(study, pins, numbers), [study, pins, numbers]);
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
        caption={caseCaption(
          study,
          pins.map((pin, k) => ({ ...pin, b: panels[k].b })),
        )}
      />
      <ProtocolCaveats />
    </>
  );
});
