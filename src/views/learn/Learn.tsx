import './learn.css';
import './lessons.css';
import './sandbox/sandbox.css';
import './presenting.css';
import { useEffect } from 'react';
import { lessons } from './lessons';
import { LessonPage } from './LessonPage';
import { advance, openPage, place, turn } from './place';
import { Sandbox } from './sandbox/Sandbox';

/** A presenter's remote sends Page Up and Page Down. */
const turns: Record<string, () => void> = {
  ArrowRight: advance,
  PageDown: advance,
  ArrowLeft: () => turn(-1),
  PageUp: () => turn(-1),
};

function presenterKey(event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey } = event;
  const target = event.target as Element;
  if (altKey || ctrlKey || metaKey || target.closest('dialog')) return;
  if (target.closest('.field') && !key.startsWith('Page')) return;
  if (key === 'Escape') return place.set({ presenting: undefined });
  const taken = key.startsWith('Arrow') && (event.defaultPrevented || target.matches('input'));
  if (!turns[key] || taken || place.get().page === 'sandbox') return;
  event.preventDefault();
  turns[key]();
}

/** After a drag, the arrow keys turn the page again instead of moving what was dragged. */
function releaseFocus(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches('[type=range], [type=checkbox], .plate-room > *'))
    focused.blur();
}

export function Learn() {
  const { page, presenting } = place.use();
  const lesson = lessons.find(({ id }) => id === page);
  useEffect(() => {
    if (!presenting) return;
    const listening = new AbortController();
    addEventListener('keydown', presenterKey, listening);
    addEventListener('click', releaseFocus, listening);
    return () => listening.abort();
  }, [presenting]);

  return (
    <div className="learn" data-presenting={presenting}>
      <nav className="course" aria-label="Lessons">
        <ol>
          {lessons.map(({ id, title, tab }, k) => (
            <li key={id}>
              <button
                type="button"
                className="quiet"
                title={title}
                aria-label={`${k + 1} ${tab}`}
                aria-current={id === page ? 'step' : undefined}
                onClick={() => openPage(id)}
              >
                <b>{k + 1}</b> <span>{tab}</span>
              </button>
            </li>
          ))}
        </ol>
        <button type="button" aria-pressed={!lesson} onClick={() => openPage('sandbox')}>
          Sandbox
        </button>
        <button type="button" onClick={() => place.set({ presenting: presenting ? undefined : true })}>
          {presenting ? 'Stop presenting' : 'Present'}
        </button>
      </nav>
      {lesson ? <LessonPage lesson={lesson} /> : <Sandbox />}
    </div>
  );
}
