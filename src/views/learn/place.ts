import * as v from 'valibot';
import { create } from 'zustand';
import { defineSection } from '../../state/section';
import { lessons } from './lessons';
import { sceneSchema } from './scene';

const lessonIds = lessons.map(({ id }) => id);
const index = v.pipe(v.number(), v.integer(), v.minValue(0));

const schema = v.pipe(
  v.object({
    page: v.picklist([...lessonIds, 'sandbox']),
    step: index,
    /** The lesson's scene, once the reader has changed it. */
    scene: v.optional(sceneSchema),
    guess: v.optional(index),
    /** The question's task has been done. */
    tried: v.optional(v.boolean()),
    presenting: v.optional(v.boolean()),
  }),
  v.check(({ page, step, scene, guess = 0 }) => {
    const lesson = lessons.find(({ id }) => id === page);
    // Formulas name a lesson's items, so a link may move them but not rename them.
    const names = (of = lesson?.scene) => JSON.stringify(of?.items.map(({ name }) => name));
    return (
      !lesson ||
      (step <= lesson.steps.length && guess < lesson.question.options.length && names(scene) === names())
    );
  }),
);

/** Where the reader is in Learn. */
export const place = defineSection('learn', schema, { page: lessonIds[0], step: 0 });

/** Whether a question's solution is being acted out. */
export const useDemonstrating = create(() => false);

const untouched = { scene: undefined, guess: undefined, tried: undefined };

export const openPage = (page: string, step = 0): void => place.set({ page, step, ...untouched });

/** One step on or back, into the neighbouring lesson at either end. */
export function turn(by: 1 | -1): void {
  const { page, step } = place.get();
  const at = lessonIds.indexOf(page);
  const [lesson, neighbour] = [lessons[at], lessons[at + by]];
  if (!lesson) return;
  const next = step + by;
  if (next === lesson.steps.length) openPage(page, next);
  else if (next >= 0 && next < lesson.steps.length) place.set({ step: next });
  else if (neighbour) openPage(neighbour.id, by > 0 ? 0 : neighbour.steps.length);
  else if (by > 0) openPage('sandbox');
}

/** As `turn`, but an open question is first answered, so that a presenter needs no pointer. */
export function advance(): void {
  const { page, step, tried } = place.get();
  const open = !tried && step === lessons[lessonIds.indexOf(page)]?.steps.length;
  if (open && !useDemonstrating.getState()) useDemonstrating.setState(true);
  else turn(1);
}
