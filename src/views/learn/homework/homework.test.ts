import { range } from 'd3';
import { expect, test } from 'vitest';
import { answerText, mark, problemFor, seedOf, studentKey } from './assignment';
import { topicIds } from './problems';

const students = range(200).map((k) => `student ${k}`);

/** Works out the sum that a key ends on, as a student with a calculator would. */
function calculate(working) {
  const written = /[-\d(√][-\d\s().·/+−²√]*$/.exec(working.split('=').at(-1))[0];
  const tokens = written.replaceAll('−', '-').match(/[\d.]+|\S/g);
  const takes = (token) => tokens[0] === token && tokens.shift();
  function factor() {
    if (takes('-')) return -factor();
    if (takes('√')) return Math.sqrt(factor());
    const value = takes('(') ? [total(), tokens.shift()][0] : Number(tokens.shift());
    return takes('²') ? value ** 2 : value;
  }
  function product(value = factor()) {
    return takes('·') ? product(value * factor()) : takes('/') ? product(value / factor()) : value;
  }
  function total(value = product()) {
    return takes('+') ? total(value + product()) : takes('-') ? total(value - product()) : value;
  }
  return total();
}

test.each(topicIds)(
  '%s: every key’s working gives its answer, and the printed answer is marked right',
  (topic) => {
    const problems = students.map((student) => problemFor('seed', student, topic));
    for (const part of problems.flatMap(({ parts }) => parts)) {
      expect(calculate(part.working), part.working).toBeCloseTo(part.answer, 5);
      expect(mark(part, answerText(part)).right).toBe(true);
      if (part.asks === 'The weight of B') expect(part.answer > 0 && part.answer < 1).toBe(true);
    }
    expect(new Set(problems.map((problem) => JSON.stringify(problem))).size).toBeGreaterThan(170);
  },
);

test('a name gives the same problems however it is typed', () => {
  expect(['José O’Neil', "  o'neil,  JOSE "].map(studentKey)).toEqual(['jose oneil', 'jose oneil']);
  expect(studentKey('李 明')).not.toBe(studentKey('王 明'));
});

test.each(['-0.73', '−0.73', '–0.73', '—0,73'])('%s is a number below 0', (typed) =>
  expect(mark({ answer: -0.73, percent: false }, typed).right).toBe(true),
);

test('homework that has been set keeps its numbers', () =>
  expect(
    topicIds.map((topic) => `${problemFor(seedOf('secret'), 'A 17', topic).text}\n`).join(''),
  ).toMatchFileSnapshot('../../../testing/formats/homework-1.txt'));

test.each([
  ['12.35', true, 'Right'],
  ['12,35 %', true, 'Right'],
  ['12.3', true, 'Right'],
  ['12.2', true, 'Not yet'],
  ['0.1235', true, 'Give it in percent.'],
  ['0.12', false, 'Right'],
  ['12%', false, 'Right'],
  ['-0.12', false, 'Not yet'],
  ['a lot', false, 'That is not a number.'],
])('%s for 0.12345 (in percent: %s) is “%s”', (typed, percent, remark) =>
  expect(mark({ answer: 0.12345, percent }, typed).remark).toBe(remark),
);
