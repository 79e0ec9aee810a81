import * as v from 'valibot';
import { sides } from '../core/portfolio/switch';
import { defineViewPart } from './viewPart';
import { setView } from './view';

const schema = v.partial(v.object({ user: v.string(), item: v.string(), side: v.picklist(sides) }));

type Question = v.InferOutput<typeof schema>;

/** The recommendation that Explore explains, by the file's ids. */
export const why = defineViewPart<Question>('why', schema, {});

export function askWhy(question: Required<Question>): void {
  why.set(question);
  setView({ view: 'explore', user: question.user });
}
