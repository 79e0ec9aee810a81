import { useEffect, useRef } from 'react';
import { dismiss, useSession, type Notice } from '../../state/session';
import { OpenButton } from '../data/OpenButton';
import { IconButton } from '../shared/controls/Icon';
import css from './shell.module.css';

export function Notices() {
  const notices = useSession((session) => session.notices);
  const list = useRef<HTMLElement>(null);
  const newest = notices.at(-1)?.id;
  // As the latest popover, a new message shows above an open dialog too.
  useEffect(() => {
    list.current?.togglePopover(false);
    list.current?.togglePopover(true);
  }, [newest]);
  return (
    <aside ref={list} popover="manual" className={css.notices} aria-label="Messages" aria-live="polite">
      {notices.map((notice) => (
        <div
          key={notice.id}
          className={`${css.notice} ${notice.kind === 'error' ? css.error : ''}`}
          role={notice.kind === 'error' ? 'alert' : undefined}
        >
          <p>{notice.text}</p>
          <Action {...notice} />
          <IconButton
            icon="close"
            label="Dismiss"
            onClick={({ detail }) => detail > 1 || dismiss(notice.id)}
          />
        </div>
      ))}
    </aside>
  );
}

function Action({ id, action }: Notice) {
  if (!action) return null;
  if ('pick' in action) {
    return (
      <OpenButton className="" onPick={action.pick}>
        {action.label}
      </OpenButton>
    );
  }
  return (
    <button
      type="button"
      onClick={({ detail }) => {
        if (detail > 1) return;
        dismiss(id);
        action.run();
      }}
    >
      {action.label}
    </button>
  );
}
