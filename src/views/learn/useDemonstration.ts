import { easeCubicInOut, interpolate, timer } from 'd3';
import { useEffect, useState } from 'react';
import type { Lesson } from './lessons/lesson';
import { place, useDemonstrating } from './place';
import type { Scene } from './scene';

/** The scene a `share` of the way to another. b moves as its slider does, and counts stay whole. */
function between(from: Scene, to: Scene, share: number): Scene {
  const scene = structuredClone(interpolate(from, to)(share));
  const [thrillers, musicals] = scene.ratings.map(Math.round);
  const b = Number((from.b * (to.b / from.b) ** share).toPrecision(3));
  return { ...scene, b, pinned: to.pinned, ratings: [thrillers, musicals], count: Math.round(scene.count) };
}

/** The passing scene while a solution is acted out. Only its end goes into the link, as one step of history. */
export function useDemonstration(lesson: Lesson, asking: boolean): Scene | undefined {
  const running = useDemonstrating() && asking;
  const [passing, setPassing] = useState<{ lesson: Lesson; scene: Scene }>();
  useEffect(() => {
    if (!running) return;
    const solved = { ...lesson.scene, ...lesson.question.solution };
    const duration = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 1600;
    const clock = timer((elapsed) => {
      if (elapsed < duration)
        return setPassing({
          lesson,
          scene: between(lesson.scene, solved, easeCubicInOut(elapsed / duration)),
        });
      place.set({ scene: solved, tried: true });
      useDemonstrating.setState(false);
    });
    return () => {
      clock.stop();
      setPassing(undefined);
      useDemonstrating.setState(false);
    };
  }, [running, lesson]);
  return running && passing?.lesson === lesson ? passing.scene : undefined;
}
