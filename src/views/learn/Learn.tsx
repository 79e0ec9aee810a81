import { Suspense, useEffect } from 'react';
import { SelectField } from '../shared/controls/fields';
import { later } from '../shared/later';
import { advance } from './demonstrate';
import css from './learn.module.css';
import { LessonPage } from './LessonPage';
import { chapters, lessonsOf, trackNames } from './lessons';
import { lessonAt, openPage, openTrack, otherPages, place, turn } from './place';

const Sandbox = later(async () => (await import('./sandbox/Sandbox')).Sandbox);
const Homework = later(async () => (await import('./homework/Homework')).Homework);

const trackTitles = { recommending: 'Recommenders', finance: 'Finance' };

/** A presenter's remote sends Page Up and Page Down. */
const turns: Record<string, () => void> = {
  ArrowRight: advance,
  PageDown: advance,
  ArrowLeft: () => turn(-1),
  PageUp: () => turn(-1),
};

/** Esc leaves one of these before it ends the talk. */
const typedIn = 'input:not([type=range], [type=checkbox]), select, textarea';

function presenterKey(event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey } = event;
  const target = event.target as HTMLElement;
  if (altKey || ctrlKey || metaKey || target.closest('dialog')) return;
  if (key === 'Escape') return target.matches(typedIn) ? target.blur() : place.set({ presenting: undefined });
  const taken =
    key.startsWith('Arrow') && (event.defaultPrevented || target.matches('input, select, textarea'));
  if (!turns[key] || taken) return;
  event.preventDefault();
  turns[key]();
}

/** After a drag, the arrow keys turn the page again instead of moving what was dragged. */
function releaseFocus(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches('[type=range], [type=checkbox], .figure-area > *'))
    focused.blur();
}

export function Learn() {
  const { page, presenting, track = 'recommending' } = place.use();
  const lesson = lessonAt({ page, track });
  const lessons = lessonsOf(track);
  useEffect(() => {
    if (!presenting) return;
    const listening = new AbortController();
    addEventListener('keydown', presenterKey, listening);
    addEventListener('click', releaseFocus, listening);
    return () => listening.abort();
  }, [presenting]);

  return (
    <div className={css.learn} data-presenting={presenting}>
      <nav className={`row ${css.course}`} data-screen-only aria-label="Lessons">
        <SelectField
          label="Track"
          value={track}
          options={trackNames.map((one) => [one, trackTitles[one]])}
          onChange={openTrack}
        />
        <ol className="row">
          {Object.entries(chapters[track]).map(([chapter, own]) => (
            <li key={chapter} className="row">
              <span className="aside">{chapter}</span>
              {own.map((one) => (
                <button
                  key={one.id}
                  type="button"
                  className="quiet"
                  title={one.title}
                  aria-label={`${lessons.indexOf(one) + 1} ${one.title}`}
                  aria-current={one === lesson ? 'step' : undefined}
                  onClick={() => openPage(one.id)}
                >
                  {lessons.indexOf(one) + 1}
                </button>
              ))}
            </li>
          ))}
        </ol>
        {Object.entries(otherPages).map(([id, title]) => (
          <button key={id} type="button" aria-pressed={page === id} onClick={() => openPage(id)}>
            {title}
          </button>
        ))}
        <button type="button" onClick={() => place.set({ presenting: presenting ? undefined : true })}>
          {presenting ? 'Stop presenting' : 'Present'}
        </button>
      </nav>
      <Suspense>
        {lesson ? <LessonPage lesson={lesson} /> : page === 'sandbox' ? <Sandbox /> : <Homework />}
      </Suspense>
    </div>
  );
}
