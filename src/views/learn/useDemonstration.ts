import { easeCubicInOut, timer } from 'd3';
import { useEffect, useState } from 'react';
import { sceneWith, type Lesson } from './lessons/lesson';
import { showSolution, useDemonstrating } from './place';
import type { Scene } from './scene';
import { toStep } from './variables';

/** The scene a `share` of the way from a question's start to its solution. Each variable moves as its slider does. */
function between(lesson: Lesson, share: number): Scene {
  const { variables, solution } = lesson.question;
  return sceneWith(
    lesson,
    variables.map(({ get, step }, k) => {
      const [from, to] = [get(lesson.scene), solution[k]];
      return step
        ? toStep(from + share * (to - from), step)
        : Number((from * (to / from) ** share).toPrecision(3));
    }),
  );
}

/** The passing scene while a solution is acted out. Only its end goes into the link, as one step of history. */
export function useDemonstration(lesson: Lesson, asking: boolean): Scene | undefined {
  const running = useDemonstrating() && asking;
  const [passing, setPassing] = useState<{ lesson: Lesson; scene: Scene }>();
  useEffect(() => {
    if (!running) return;

    const duration = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 1600;
    const clock = timer((elapsed) => {
      if (elapsed < duration)
        return setPassing({
          lesson,
          scene: between(lesson, easeCubicInOut(elapsed / duration)),
        });
      showSolution(lesson);
    });
    return () => {
      clock.stop();
      setPassing(undefined);
      useDemonstrating.setState(false);
    };
  }, [running, lesson]);
  return running && passing?.lesson === lesson ? passing.scene : undefined;
}
