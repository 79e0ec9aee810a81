import { useId, useState, type ReactNode } from 'react';
import { setView, useView } from '../../../state/view';
import css from './term.module.css';

interface TermProps {
  meaning: ReactNode;
  /** The id of the lesson that teaches it. */
  lesson?: string;
  children: ReactNode;
}

export function openLesson(page: string): void {
  setView({ view: 'learn', sections: { ...useView.getState().sections, learn: { page, step: 0 } } });
}

/** A word that explains itself under the pointer or on focus, below its line, as wide as the nearest positioned block. */
export function Term({ meaning, lesson, children }: TermProps) {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <span
      className={css.term}
      onPointerEnter={() => setOpen(true)}
      onPointerLeave={({ currentTarget }) => setOpen(currentTarget.contains(document.activeElement))}
      onFocus={() => setOpen(true)}
      onBlur={({ currentTarget, relatedTarget }) => setOpen(currentTarget.contains(relatedTarget))}
      onKeyDown={({ key }) => key === 'Escape' && setOpen(false)}
    >
      <span role="term" tabIndex={0} aria-describedby={open ? id : undefined}>
        {children}
      </span>
      {open && (
        <span className={`floating ${css.meaning}`}>
          <span id={id}>{meaning}</span>{' '}
          {lesson && (
            <button type="button" className="link" onClick={() => openLesson(lesson)}>
              See the lesson
            </button>
          )}
        </span>
      )}
    </span>
  );
}
