import type { MouseEvent } from 'react';
import { popularStop } from '../../core/plan/mixes';
import { servesPopular } from '../../engine/plan/plan';
import { pinOf } from '../../reports/casePanels';
import { addPin, pinLimits, useCaseStudy } from '../../state/work/pins';
import { notify } from '../../state/session';
import { setView, useView } from '../../state/view';
import { useAnalysis, usePlan, useUser } from '../shared/analysis';
import { Icon } from '../shared/controls/Icon';

/** Pins the user, b, n, model and estimator on the screen. Once they are pinned, it leads to the case study. */
export function PinButton({ className = 'quiet' }: { className?: string }) {
  const { pins } = useCaseStudy();
  const { id, user } = useUser();
  const { plan, b } = usePlan();
  const pin = pinOf(useAnalysis().study, id, plan && servesPopular(plan) && b !== popularStop ? null : b);
  const composing = useView(({ view }) => view === 'cases');
  const fields = Object.keys(pin) as (keyof typeof pin)[];
  const pinned = !composing && pins.some((other) => fields.every((name) => other[name] === pin[name]));
  function act({ detail }: MouseEvent) {
    if (detail > 1) return;
    if (pinned) setView({ view: 'cases' });
    else if (!addPin(pin))
      notify('info', `A case study holds ${pinLimits.panels} panels, so this pin is set aside below them.`);
  }
  return (
    <button type="button" className={className} disabled={user < 0 || !plan} onClick={act}>
      <Icon name="pin" /> {pinned ? 'Pinned: open' : composing ? `Pin user ${id}` : 'Pin'}
    </button>
  );
}
