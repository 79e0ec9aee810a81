import { unbroken } from '../../core/numbers';
import { importId, whyLeftOut } from '../../engine/models/listIds';
import { methodSettings } from '../../engine/settings/settings';
import { describePin } from '../../reports/caption';
import type { Pin } from '../../reports/casePanels';
import { missingImports } from '../../state/needs';
import { useSession } from '../../state/session';
import { useStudy } from '../../state/useStudy';
import { useView } from '../../state/view';
import { askWhatIf } from '../../state/whatIf';
import { editPin, moveEarlier, pinLimits, removePin, type SavedPin } from '../../state/work/pins';
import { ImportButton } from '../data/ImportButton';
import { DeleteButton } from '../shared/controls/DeleteButton';
import { IconButton } from '../shared/controls/Icon';
import css from './cases.module.css';

interface PinCardProps {
  pin: SavedPin;
  /** Its panel's, if it is drawn. */
  letter?: string;
  setAside?: boolean;
  /** There is a panel before it or, if it is set aside, room in the figure. */
  canMove: boolean;
}

function explore({ user, b, n, model, estimator, history }: Pin): void {
  askWhatIf(user, history);
  useView.setState(({ settings }) => ({
    view: 'explore',
    user,
    settings: {
      ...settings,
      ...(estimator !== settings.estimator && methodSettings(estimator)),
      b,
      n,
      model,
    },
  }));
}

export function PinCard({ pin, letter, setAside, canMove }: PinCardProps) {
  const study = useStudy()!;
  const { dataset } = study;
  const stored = useSession((session) => session.imports);
  const [lacking] = missingImports([pin.model], stored);
  const leftOut = study.leftOut?.find((entry) => importId(entry) === pin.model);
  const stale = study.leftOut?.find(({ id }) => id === lacking);
  const name = letter ? `panel ${letter}` : `the pin of user ${pin.user}`;
  /** Each letter is saved as it is typed. */
  const text = (field: 'title' | 'note') => ({
    value: pin[field] ?? '',
    maxLength: pinLimits[field],
    onChange: ({ target }: { target: { value: string } }) =>
      editPin(pin.id, { [field]: target.value || undefined }),
  });
  return (
    <div
      className={setAside ? `${css.pin} ${css.setAside}` : css.pin}
      role="group"
      aria-label={letter ? `Panel ${letter}` : `Pin of user ${pin.user}`}
    >
      <div className={css.pinHead}>
        {letter && <b>{letter}</b>}
        <button type="button" className="link clip" title="Open in Explore" onClick={() => explore(pin)}>
          User {pin.user}
        </button>
        {!setAside && canMove && (
          <IconButton icon="previous" label={`Move ${name} earlier`} onClick={() => moveEarlier(pin.id)} />
        )}
        <IconButton
          icon={setAside ? 'plus' : 'minus'}
          label={setAside ? `Put ${name} in the figure` : `Set ${name} aside`}
          disabled={setAside && !canMove}
          onClick={({ detail }) => detail > 1 || editPin(pin.id, { aside: !setAside || undefined })}
        />
        <DeleteButton label={`Remove ${name}`} onDelete={() => void removePin(pin)} />
      </div>
      <p className="aside">{unbroken(describePin(study, { ...pin, user: undefined }))}</p>
      {stale && <span className="problem">{whyLeftOut(stale)}</span>}
      {lacking && !stale && (
        <ImportButton id={lacking} className="link">
          Import “{lacking}” to draw it…
        </ImportButton>
      )}
      {leftOut && <span className="problem">“{leftOut.name}” was trained under another split.</span>}
      {!dataset.userIds.includes(pin.user) && <span className="problem">The dataset has no such user.</span>}
      <input aria-label={`Title of ${name}`} placeholder="Title (the case, if empty)" {...text('title')} />
      <textarea aria-label={`Note of ${name}`} placeholder="Note" rows={1} {...text('note')} />
    </div>
  );
}
