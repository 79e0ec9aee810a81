import { Suspense, useEffect, useRef } from 'react';
import { setView } from '../../state/view';
import { Icon } from '../shared/controls/Icon';
import { Ask } from './Ask';
import { lessonsOf } from './lessons';
import { asAsked, isDone, stageAt, type Lesson } from './lessons/lesson';
import { openPage, place, turn } from './place';
import { openSyntheticMarket } from './market/state';
import type { Edit } from './scene';
import { useSolvedItems } from './useSolvedItems';
import { unbroken } from '../../core/numbers';
import { useDemonstration } from './useDemonstration';
import { later } from '../shared/later';
import css from './learn.module.css';

const Formula = later(async () => (await import('./Formula')).Formula);

const withTerms = (text: string) =>
  unbroken(text)
    .split('*')
    .map((part, k) => (k % 2 ? <dfn key={k}>{part}</dfn> : part));

export function LessonPage({ lesson }: { lesson: Lesson }) {
  const { step, scene: own = lesson.scene, guess, tried, track } = place.use();
  const { steps, question, onward } = lesson;
  const asking = step === steps.length;
  const scene = useDemonstration(lesson, asking) ?? own;
  const { layers = [], controls = [], formula } = stageAt(lesson, step);
  const { frontiers } = useSolvedItems(scene);
  const showing = { ...scene, frontiers, layers };

  const movable = asking ? question.variables.flatMap(({ item }) => item ?? []) : [...scene.items.keys()];

  const edit: Edit = (change) => {
    if (!asking) return place.set({ scene: { ...own, ...change } });
    const next = asAsked(lesson, { ...own, ...change });
    place.set({ scene: next, tried: tried || (guess !== undefined && isDone(lesson, next)) || undefined });
  };

  const passages = useRef<HTMLDivElement>(null);
  useEffect(() => {
    passages.current?.scrollTo({ top: passages.current.scrollHeight });
  }, [step, guess, tried]);

  const lessons = lessonsOf(track);
  const number = lessons.indexOf(lesson) + 1;
  return (
    <div className={css.lesson}>
      <section className={css.story} aria-label="Lesson">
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
      <div className={css.stage} key={`${track} ${lesson.id}`}>
        <div className={css.figures}>
          {lesson.figures.map((Shown, k) => (
            <Shown key={k} scene={scene} edit={edit} showing={showing} step={step} movable={movable} />
          ))}
        </div>
        <div className={css.formulas}>
          <Suspense>
            {formula?.(showing, scene).map((tex, k) => (
              <Formula key={k} tex={tex} />
            ))}
          </Suspense>
        </div>
        <div className={css.sliders}>
          {controls.map((Control, k) => (
            <Control key={k} scene={scene} edit={edit} />
          ))}
        </div>
      </div>
    </div>
  );
}
