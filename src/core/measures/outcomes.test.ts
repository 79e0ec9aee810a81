import { expect, test } from 'vitest';
import { Outcome, outcomeOf } from './outcomes';

test.each([
  [0.4, 0.2, 1, 'personalized'],
  [0.4, 0.2, -1, 'popular'],
  [0.1 + 0.2, 0.3, 1, 'tie'],
  [0, 0, 1, 'bothMissed'],
  [1, 1, -1, 'bothMissed'],
  [0, 0, -1, 'tie'],
])('%d against %d, in direction %d, is %s', (personalized, popular, direction, name) => {
  expect(outcomeOf(personalized, popular, direction)).toBe(Outcome[name]);
});
