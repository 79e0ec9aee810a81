import { unbroken } from '../../core/numbers';
import { demonstrate, usePassing } from './demonstrate';
import css from './learn.module.css';
import { asAsked, isAsAsked, isDone, type Lesson } from './lessons/lesson';
import { place } from './place';

/** A lesson's question. Its answer shows once there is a prediction and the task is done, in either order. */
export function Ask({ lesson }: { lesson: Lesson }) {
  const { guess, tried, scene = lesson.scene } = place.use();
  const demonstrating = usePassing() !== undefined;
  const { text, options, answer, task, because } = lesson.question;
  const fits = isAsAsked(lesson, scene);
  // A prediction stands once its answer has been seen.
  const settled = tried || demonstrating;
  const predict = (k: number) =>
    settled || place.set({ guess: k, tried: (fits && isDone(lesson, scene)) || undefined });
  return (
    <>
      <p>
        <b>Predict.</b> {unbroken(text)}
      </p>
      <div className={`stack ${css.options}`} role="group" aria-label="Your prediction">
        {options.map((option, k) => (
          <button
            key={option}
            type="button"
            aria-pressed={k === guess}
            aria-disabled={settled}
            onClick={() => predict(k)}
          >
            {option}
            {tried && k === answer && ' ✓'}
          </button>
        ))}
      </div>
      {guess !== undefined && (
        <p>
          <b>Now try it.</b> {unbroken(task)}{' '}
          <button type="button" className="link" onClick={() => demonstrate(lesson)}>
            Show me
          </button>
        </p>
      )}
      {!fits && (
        <p className="well">
          This figure has been moved away from the question.{' '}
          <button type="button" className="link" onClick={() => place.set({ scene: asAsked(lesson, scene) })}>
            Put it back
          </button>
        </p>
      )}
      {tried && fits && (
        <p className={`well ${css.answer}`}>
          <b>{guess === answer ? 'You were right.' : `The answer: ${options[answer]}.`}</b>{' '}
          {unbroken(because)}
        </p>
      )}
    </>
  );
}
