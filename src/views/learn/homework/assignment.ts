import { format } from 'd3';
import { seeded } from '../../../core/random';
import { plainWords } from '../../../core/textMatch';
import { fingerprintOf } from '../../../io/read/building/fingerprint';
import { parseNumber } from '../../../io/read/tables/numbers';
import { tidy } from '../scene';
import { topics, type Draw, type Part, type TopicId } from './problems';

/** The teacher's link holds the secret, and the students' only this, so theirs does not lead to the key. */
export const seedOf = (secret: string): string => fingerprintOf(['homework', secret]);

/** Case, accents, punctuation, spacing and the order of words do not make another student. */
export const studentKey = (name: string): string => plainWords(name).sort().join(' ');

/** A student's problem on a topic, whatever other topics are set. */
export function problemFor(seed: string, student: string, topic: TopicId) {
  const rng = seeded(seed, studentKey(student), topic);
  const draw: Draw = (low, high, step) => tidy(low + step * rng.int(Math.round((high - low) / step) + 1));
  const parts: Part[] = [];
  const add = (percent: boolean) => (asks: string, answer: number, working: string) =>
    parts.push({ id: `${topic}-${parts.length}`, asks, answer, working, percent });
  return { text: topics[topic].pose(draw, { percent: add(true), number: add(false) }), parts };
}

export const shown = ({ answer, percent }: Part) => (percent ? 100 * answer : answer);

/** The nudge rounds a half up, as by hand, where floating point has it just below. */
export const answerText = (part: Part): string =>
  format('.2f')(shown(part) * (1 + 1e-12)) + (part.percent ? ' %' : '');

/** Right within 0.01 or within 0.5 %, whichever is more, which leaves room for rounding on the way. */
const near = (value: number, wanted: number) =>
  Math.abs(value - wanted) <= Math.max(0.01, 0.005 * Math.abs(wanted)) + 1e-9;

export function mark(part: Part, typed: string): { right: boolean; remark: string } {
  const digits = typed.replace(/%\s*$/, '').replace(',', '.');
  const value = parseNumber(digits.replace(/\p{Dash}/u, '-').trim());
  if (value === undefined) return { right: false, remark: 'That is not a number.' };
  const signed = typed.includes('%');
  if (near(signed && !part.percent ? value / 100 : value, shown(part)))
    return { right: true, remark: 'Right' };
  const asFraction = part.percent && !signed && near(100 * value, shown(part));
  return { right: false, remark: asFraction ? 'Give it in percent.' : 'Not yet' };
}
