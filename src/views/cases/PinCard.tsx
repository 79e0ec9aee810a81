import { useState, type KeyboardEvent } from 'react';
import { useWorkbench } from '../shared/workbench';
import { describePin } from '../../engine/caption';
import type { Pin } from '../../engine/casePanels';
import { panelLetter } from '../../figures/cases/layOutPanels';
import { pinLimits } from '../../state/pins';
import { useView } from '../../state/view';
import { IconButton } from '../shared/Icon';

interface PinCardProps {
  pin: Pin;
  index: number;
  onChange: (pin: Pin) => void;
  onEarlier: () => void;
  onRemove: () => void;
}

function explore({ user, b, n, model, estimator }: Pin): void {
  useView.setState(({ settings }) => ({
    view: 'explore',
    user,
    settings: { ...settings, b, n, model, estimator },
  }));
}

/** A field's props. Its text enters the view on Enter or on leaving it, so that typing is one step in history. */
function useText(value: string, onCommit: (text: string | undefined) => void) {
  const [draft, setDraft] = useState<string>();
  function commit() {
    if (draft !== undefined && draft !== value) onCommit(draft || undefined);
    setDraft(undefined);
  }
  return {
    value: draft ?? value,
    onChange: ({ target }: { target: { value: string } }) => setDraft(target.value),
    onBlur: commit,
    onKeyDown: ({ key }: KeyboardEvent) => key === 'Enter' && commit(),
  };
}

export function PinCard({ pin, index, onChange, onEarlier, onRemove }: PinCardProps) {
  const letter = panelLetter(index);
  const title = useText(pin.title ?? '', (text) => onChange({ ...pin, title: text }));
  const note = useText(pin.note ?? '', (text) => onChange({ ...pin, note: text }));
  return (
    <div className="pin" role="group" aria-label={`Panel ${letter}`}>
      <div className="pin-head">
        <b>{letter}</b>
        <button type="button" className="link clip" title="Open in Explore" onClick={() => explore(pin)}>
          User {pin.user}
        </button>
        {index > 0 && (
          <IconButton icon="previous" label={`Move panel ${letter} earlier`} onClick={onEarlier} />
        )}
        <IconButton icon="trash" label={`Remove panel ${letter}`} onClick={onRemove} />
      </div>
      <p className="aside">{describePin(useWorkbench().study, { ...pin, user: undefined })}</p>
      <input
        aria-label={`Title of panel ${letter}`}
        maxLength={pinLimits.title}
        placeholder="Title (the case, if empty)"
        {...title}
      />
      <textarea
        aria-label={`Note of panel ${letter}`}
        maxLength={pinLimits.note}
        placeholder="Note"
        rows={1}
        {...note}
      />
    </div>
  );
}
