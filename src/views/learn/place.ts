import * as v from 'valibot';
import { defineViewPart } from '../../state/viewPart';
import { threeFilms, threeFunds } from './examples';
import { lessonsOf, trackNames, type Track } from './lessons';
import type { Lesson } from './lessons/lesson';
import { openExample, sandbox } from './sandbox/state';
import { placeInList, sceneSchema } from './scene';

/** The pages that follow the lessons. */
export const otherPages = { sandbox: 'Sandbox', homework: 'Homework' };

export const lessonAt = ({ page, track }: { page: string; track?: Track }): Lesson | undefined =>
  lessonsOf(track).find(({ id }) => id === page);

const schema = v.pipe(
  v.object({
    page: v.string(),
    track: v.optional(v.picklist(trackNames)),
    step: placeInList,
    /** The lesson's scene, once the reader has changed it. */
    scene: v.optional(sceneSchema),
    guess: v.optional(placeInList),
    /** The question's answer has been shown. */
    tried: v.optional(v.boolean()),
    presenting: v.optional(v.boolean()),
  }),
  v.check(({ page, track, step, scene, guess = 0 }) => {
    const lesson = lessonAt({ page, track });
    if (!lesson) return Object.hasOwn(otherPages, page);
    // Formulas name a lesson's items, so a link may move them but not rename them.
    const names = (of = lesson.scene) => JSON.stringify(of.items.map(({ name }) => name));
    return step <= lesson.steps.length && guess < lesson.question.options.length && names(scene) === names();
  }),
);

/** Where the reader is in Learn. */
export const place = defineViewPart('learn', schema, { page: lessonsOf()[0].id, step: 0 });

const untouched = { scene: undefined, guess: undefined, tried: undefined };

export const openPage = (page: string, step = 0): void => place.set({ page, step, ...untouched });

/** Stays on the page, unless the other track lacks it. */
export function openTrack(track: Track): void {
  const { page } = place.get();
  const stays = page in otherPages || lessonAt({ page, track });
  // An example that the reader has not touched follows the track.
  const { scene, market } = sandbox.get();
  const [from, to] = track === 'finance' ? [threeFilms, threeFunds] : [threeFunds, threeFilms];
  if (scene === from && !market) openExample(to);
  place.set({ track, page: stays ? page : lessonsOf(track)[0].id, step: 0, ...untouched });
}

/** One step on or back, into the neighbouring lesson at either end. The last lesson leads to the sandbox and back. */
export function turn(by: 1 | -1): void {
  const { page, step, track } = place.get();
  const lessons = lessonsOf(track);
  const lesson = lessonAt({ page, track });
  const neighbour = lessons[(lesson ? lessons.indexOf(lesson) : lessons.length) + by];
  const next = step + by;
  if (next === lesson?.steps.length) openPage(page, next);
  else if (lesson && next >= 0 && next < lesson.steps.length)
    place.set({ step: next, guess: undefined, tried: undefined });
  else if (neighbour) openPage(neighbour.id, by > 0 ? 0 : neighbour.steps.length);
  else if (lesson && by > 0) openPage('sandbox');
}
