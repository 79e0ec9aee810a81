import { easeCubicInOut, timer, type Timer } from 'd3';
import { create } from 'zustand';
import { bAlong, tidyB } from '../shared/controls/RiskSlider';
import { sceneWith, type Lesson } from './lessons/lesson';
import { lessonAt, place, turn } from './place';
import { bRange, type Scene } from './scene';
import { toStep } from './variables';

/** The scene a `share` of the way from a question's start to its solution. Each variable moves as its slider does. */
function between(lesson: Lesson, share: number): Scene {
  const { variables, solution } = lesson.question;
  const values = variables.map(({ get, step }, k) => {
    const [from, to] = [get(lesson.scene), solution[k]];
    return step ? toStep(from + share * (to - from), step) : tidyB(bAlong([from, to], share), bRange);
  });
  return sceneWith(lesson, values);
}

/** The passing scene while a solution is acted out. Only its end goes into the link, as one step of history. */
export const usePassing = create<{ lesson: Lesson; scene: Scene } | undefined>(() => undefined);

const isAsking = (lesson: Lesson) =>
  lessonAt(place.get()) === lesson && place.get().step === lesson.steps.length;

let clock: Timer | undefined;

/** Acts out a question's solution or, if that is under way, hurries to its end. */
export function demonstrate(lesson: Lesson): void {
  const duration = usePassing.getState() || matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 1600;
  function show(elapsed: number) {
    if (isAsking(lesson) && elapsed < duration)
      return usePassing.setState({ lesson, scene: between(lesson, easeCubicInOut(elapsed / duration)) });
    clock?.stop();
    if (isAsking(lesson)) place.set({ scene: sceneWith(lesson, lesson.question.solution), tried: true });
    usePassing.setState(undefined, true);
  }
  clock?.stop();
  clock = timer(show);
  show(0);
}

/** Turns the page, but an open question is first acted out, so that a presenter needs no pointer. */
export function advance(): void {
  const lesson = lessonAt(place.get());
  if (lesson && isAsking(lesson) && !place.get().tried) demonstrate(lesson);
  else turn(1);
}
