import type { MouseEvent } from 'react';
import { popularStop } from '../../core/plan/mixes';
import { servesPopular } from '../../engine/plan/plan';
import { pinOf, type Pin } from '../../reports/casePanels';
import { notify } from '../../state/session';
import { setView, useView } from '../../state/view';
import { whatIfSchema } from '../../state/whatIf';
import { addPin, pinLimits, useCaseStudy } from '../../state/work/pins';
import { useWhatIf } from '../explore/useWhatIf';
import { useAnalysis, usePlan, useUser } from '../shared/analysis';
import { Icon } from '../shared/controls/Icon';

/** Pins the user, b, n, model, estimator and what-if on the screen. Once they are pinned, it leads to the case study. */
export function PinButton({ className = 'quiet' }: { className?: string }) {
  const { pins } = useCaseStudy();
  const { id, user } = useUser();
  const { plan, b } = usePlan();
  const composing = useView(({ view }) => view === 'cases');
  const change = useWhatIf(user);
  const pinnedB = plan && servesPopular(plan) && b !== popularStop ? null : b;
  const pin = pinOf(useAnalysis().study, id, pinnedB, composing ? undefined : change);
  const content = (one: Pin) => JSON.stringify(one, Object.keys({ ...pin, ...whatIfSchema.entries }));
  const pinned = !composing && pins.some((other) => content(other) === content(pin));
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
