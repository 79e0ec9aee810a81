import { useMemo, type ReactNode } from 'react';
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

/** The pins as a figure, under `children`. */
export function CaseFigure(props: { pins: Pin[]; options: PanelOptions; children: ReactNode }) {
  const { options, children } = props;
  const rule = useView(({ settings }) => settings.rule);
  const outcome = useSlowTask(plots, props.pins, rule, options.reasons);
  const { value, args } = outcome;
  const figure = useMemo(() => {
    if (!value) return undefined;
    const [study, pins] = args!;
    const panels = panelsOf(study, pins, value);
    if (panels instanceof Refusal) return panels;
    const caption = caseCaption(
      study,
      pins.map((pin, k) => ({ ...pin, b: panels[k].b })),
    );
    return { ...caseForms(panels, options), caption, data: () => panelNumbers(panels) };
  }, [value, args, options]);
  if (figure instanceof Refusal) return <Failure error={figure} />;
  return (
    <WhenReady outcome={outcome}>
      {() => (
        <>
          <PageFigure id="case-study" title="Case study" heading={children} ignoresSliders {...figure!} />
          <ProtocolCaveats />
        </>
      )}
    </WhenReady>
  );
}
