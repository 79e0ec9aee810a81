import { dismiss, useSession } from '../../state/session';
import { IconButton } from '../shared/Icon';

export function Notices() {
  const notices = useSession((session) => session.notices);
  return (
    <aside className="notices" aria-label="Messages" aria-live="polite">
      {notices.map(({ kind, text, action }) => (
        <div key={text} className={`notice ${kind}`} role={kind === 'error' ? 'alert' : undefined}>
          <p>{text}</p>
          {action && (
            <button type="button" onClick={action.run}>
              {action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </aside>
  );
}
