import type { ReactNode } from 'react';
import { unbroken } from '../../../core/numbers';
import { answerText, problemFor } from './assignment';
import { topics, type Part, type TopicId } from './problems';
import css from './homework.module.css';

interface SheetProps {
  title: string;
  seed: string;
  student: string;
  set: TopicId[];
  /** What follows a part's words.  */
  answer: (part: Part) => ReactNode;
  /** What follows a problem's title. */
  help?: (topic: TopicId) => ReactNode;
}

export const blank = ({ percent }: Part): ReactNode => [
  <span key="line" className={css.blank} />,
  percent && '%',
];

export const worked = (part: Part): ReactNode => (
  <span className={css.working}>
    {part.working} = <b className="accent">{unbroken(answerText(part))}</b>
  </span>
);

/** One student's problems: to fill in on the page, to print, or worked. */
export function Sheet({ title, seed, student, set, answer, help }: SheetProps) {
  return (
    <article className={css.homeworkSheet} aria-label={`${title}: ${student}`}>
      <header>
        <h2>{title}</h2>
        <p>
          <b>{student}</b>{' '}
          <span className="aside">
            · set {seed.slice(0, 6)} · Give two decimals. All numbers are invented.
          </span>
        </p>
      </header>
      <ol>
        {set.map((topic) => {
          const { text, parts } = problemFor(seed, student, topic);
          return (
            <li key={topic}>
              <h3>
                {topics[topic].title} <span className="aside">{help?.(topic)}</span>
              </h3>
              <p>{unbroken(text)}</p>
              {parts.map((part) => (
                <div key={part.id} className={`row ${css.part}`}>
                  <span>{part.asks}</span>
                  {answer(part)}
                </div>
              ))}
            </li>
          );
        })}
      </ol>
    </article>
  );
}
