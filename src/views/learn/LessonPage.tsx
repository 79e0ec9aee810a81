import { lazy, Suspense, useEffect, useRef } from 'react';
import { setView } from '../../state/view';
import { Icon } from '../shared/Icon';
import { lessons } from './lessons';
import { stageAt, type Lesson, type Question } from './lessons/lesson';
import { openPage, place, turn, useDemonstrating } from './place';
import { openSyntheticMarket } from './sandbox/state';
import { solveItems, type Edit } from './scene';
import { useDemonstration } from './useDemonstration';

const Formula = lazy(async () => ({ default: (await import('./Formula')).Formula }));

const withTerms = (text: string) =>
  text.split('*').map((part, k) => (k % 2 ? <dfn key={k}>{part}</dfn> : part));

export function LessonPage({ lesson }: { lesson: Lesson }) {
  const { step, scene: own = lesson.scene, guess, tried } = place.use();
  const { steps, question } = lesson;
  const asking = step === steps.length;
  const scene = useDemonstration(lesson, asking) ?? own;
  const { layers = [], controls = [], formula } = stageAt(lesson, step);
  const { frontiers } = solveItems(scene.items, scene.rho);
  const showing = { ...scene, frontiers, layers };

  const edit: Edit = (change) => {
    const next = { ...own, ...change };
    const judged = asking && guess !== undefined && !tried;
    const done = judged && question.done({ ...next, layers, ...solveItems(next.items, next.rho) }, next);
    place.set({ scene: next, tried: done || tried });
  };

  const passages = useRef<HTMLDivElement>(null);
  useEffect(() => {
    passages.current?.scrollTo({ top: passages.current.scrollHeight });
  }, [step, guess, tried]);

  const number = lessons.indexOf(lesson) + 1;
  return (
    <div className="lesson">
      <section className="story" aria-label="Lesson">
        <header>
          <p className="aside">
            Lesson {number} of {lessons.length} · step {step + 1} of {steps.length + 1}
          </p>
          <h2>{lesson.title}</h2>
        </header>
        <div
          ref={passages}
          className="passages"
          aria-live="polite"
          tabIndex={0}
          role="group"
          aria-label="Text"
        >
          {asking ? (
            <Ask question={question} />
          ) : (
            steps.slice(0, step + 1).map(({ text }, k) => (
              <p key={k} data-past={k < step || undefined}>
                {withTerms(text)}
              </p>
            ))
          )}
        </div>
        <div className="row">
          <button type="button" disabled={number === 1 && !step} onClick={() => turn(-1)}>
            <Icon name="previous" /> Back
          </button>
          <button type="button" className={asking && !tried ? undefined : 'primary'} onClick={() => turn(1)}>
            {!asking ? 'Next' : number < lessons.length ? 'Next lesson' : 'Sandbox'} <Icon name="next" />
          </button>
          {asking && lesson.onward === 'explore' && (
            <button type="button" className="link" onClick={() => setView({ view: 'explore' })}>
              See it in Explore
            </button>
          )}
          {asking && lesson.onward === 'market' && (
            <button
              type="button"
              className="link"
              onClick={() => {
                openSyntheticMarket();
                openPage('sandbox');
              }}
            >
              Try a whole market
            </button>
          )}
          {!asking && own !== lesson.scene && (
            <button type="button" className="quiet" onClick={() => place.set({ scene: undefined })}>
              <Icon name="undo" /> Reset
            </button>
          )}
        </div>
        <p className="aside source">Invented numbers, after {lesson.source}.</p>
      </section>
      <div className="stage" key={lesson.id}>
        <div className="figures">
          {lesson.figures.map((Shown, k) => (
            <Shown key={k} scene={scene} edit={edit} showing={showing} />
          ))}
        </div>
        <div className="formulas">
          <Suspense>
            {formula?.(showing, scene).map((tex, k) => (
              <Formula key={k} tex={tex} />
            ))}
          </Suspense>
        </div>
        <div className="knobs">
          {controls.map((Control, k) => (
            <Control key={k} scene={scene} edit={edit} />
          ))}
        </div>
      </div>
    </div>
  );
}

function Ask({ question }: { question: Question }) {
  const { guess, tried } = place.use();
  const { text, options, answer, task, because } = question;
  return (
    <>
      <p>
        <b>Predict.</b> {text}
      </p>
      <div className="options" role="group" aria-label="Your prediction">
        {options.map((option, k) => (
          <button
            key={option}
            type="button"
            aria-pressed={k === guess}
            onClick={() => place.set({ guess: k })}
          >
            {option}
            {tried && k === answer && ' ✓'}
          </button>
        ))}
      </div>
      {guess !== undefined && (
        <p>
          <b>Now try it.</b> {task}{' '}
          <button type="button" className="link" onClick={() => useDemonstrating.setState(true)}>
            Show me
          </button>
        </p>
      )}
      {tried && (
        <p className="well answer">
          <b>{guess === answer ? 'You were right.' : `The answer: ${options[answer]}.`}</b> {because}
        </p>
      )}
    </>
  );
}
