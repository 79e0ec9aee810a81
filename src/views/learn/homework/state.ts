import * as v from 'valibot';
import { defineViewPart } from '../../../state/viewPart';
import { topicIds } from './problems';

export const mostStudents = 300;
export const longest = { title: 80, name: 80, answer: 20, students: 15_000 };

const text = (length: number) => v.optional(v.pipe(v.string(), v.maxLength(length)));

/** A teacher's link has the `secret` and the `students`. A student's has the `seed`, and then their name and answers. */
const schema = v.object({
  version: v.literal(1),
  title: text(longest.title),
  topics: v.optional(v.pipe(v.array(v.picklist(topicIds)), v.maxLength(topicIds.length))),
  secret: text(32),
  /** One on each line. */
  students: text(longest.students),
  seed: text(16),
  student: text(longest.name),
  /** By topic and part, as `mix-0`. */
  answers: v.optional(v.record(v.string(), text(longest.answer))),
});

export type HomeworkState = v.InferOutput<typeof schema>;

export const homework = defineViewPart('homework', schema, { version: 1 });

export const newSecret = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
