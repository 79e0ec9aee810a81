import { Suspense, useEffect, useRef } from 'react';
import { unbroken } from '../../core/numbers';
import { setView } from '../../state/view';
import { Icon } from '../shared/controls/Icon';
import { later } from '../shared/later';
import { Ask } from './Ask';
import { usePassing } from './demonstrate';
import css from './learn.module.css';
import { lessonsOf } from './lessons';
import { asAsked, formulaOf, isDone, stepAt, type Lesson } from './lessons/lesson';
import { openSyntheticMarket } from './market/state';
import { openPage, place, turn } from './place';
import { stageOf, useSolvedItems, type Edit } from './scene';
import { Staged } from './Staged';

const Formula = later(async () => (await import('./Formula')).Formula);

const withTerms = (text: string) =>
  unbroken(text)
    .split('*')
    .map((part, k) =>
      k % 2 ? (
        <dfn key={k} className="accent">
          {part}
        </dfn>
      ) : (
        part
      ),
    );

export function LessonPage({ lesson }: { lesson: Lesson }) {
  const { step, scene: own = lesson.scene, guess, tried, track } = place.use();
  const { steps, question, onward } = lesson;
  const asking = step === steps.length;
  const passing = usePassing();
  const scene = asking && passing?.lesson === lesson ? passing.scene : own;
  const { layers = [], controls = [], ...words } = stepAt(lesson, step);
  const movable = asking ? question.variables.flatMap(({ item }) => item ?? []) : [...scene.items.keys()];

  const edit: Edit = (change) => {
    if (!asking) return place.set({ scene: { ...own, ...change } });
    const next = asAsked(lesson, { ...own, ...change });
    place.set({ scene: next, tried: tried || (guess !== undefined && isDone(lesson, next)) || undefined });
  };

  const stage = { ...stageOf(scene, layers, useSolvedItems(scene).frontiers), edit };
  const figures = lesson.figures.map((Shown, k) => (
    <Shown key={k} {...stage} step={step} movable={movable} />
  ));
  const passages = useRef<HTMLDivElement>(null);
  useEffect(() => {
    passages.current?.scrollTo({ top: passages.current.scrollHeight });
  }, [step, guess, tried]);

  const lessons = lessonsOf(track);
  const number = lessons.indexOf(lesson) + 1;
  return (
    <div className={css.lesson}>
      <section className={`stack ${css.story}`} aria-label="Lesson">
        <header>
          <p className="aside">
            Lesson {number} of {lessons.length} · step {step + 1} of {steps.length + 1}
          </p>
          <h2>{lesson.title}</h2>
        </header>
        <div
          ref={passages}
          className={css.passages}
          aria-live="polite"
          tabIndex={0}
          role="group"
          aria-label="Text"
        >
          {asking ? (
            <Ask lesson={lesson} />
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
          {asking && onward && (
            <button
              type="button"
              className="link"
              onClick={() => {
                if (onward === 'explore') return setView({ view: 'explore' });
                openSyntheticMarket(onward);
                openPage('sandbox');
              }}
            >
              {onward === 'explore' ? 'See it in Explore' : 'Try a whole market'}
            </button>
          )}
          {!asking && own !== lesson.scene && (
            <button type="button" className="quiet" onClick={() => place.set({ scene: undefined })}>
              <Icon name="undo" /> Reset
            </button>
          )}
        </div>
        <p className={`aside ${css.source}`}>Invented numbers, after {lesson.source}.</p>
      </section>
      <Staged key={`${track} ${lesson.id}`} stage={stage} figures={figures} controls={controls}>
        <div className={`row well ${css.formulas}`}>
          <Suspense>
            {formulaOf(words, stage).map((tex, k) => (
              <Formula key={k} tex={tex} />
            ))}
          </Suspense>
        </div>
      </Staged>
    </div>
  );
}
