import { permutation, seeded, shuffle, type Rng } from '../random';
import { Role } from './dataset';
import type { Pattern } from './sparse';

/** Training rows fall into this many folds. Fold 0 is the validation slice. */
export const foldCount = 5;

/** A row's part in an experiment: a training fold from 0 to 4, or one of these. */
export const Part = { test: foldCount, unused: foldCount + 1 } as const;

/** What is held out: the test data, one fold of the training data or, for the lists that are delivered, nothing. */
export type Stage = 'test' | number | 'delivery';
export const validation: Stage = 0;

export const isKnown = (part: number, stage: Stage): boolean =>
  stage === 'delivery' || (part < foldCount && part !== stage);

export const isHeldOut = (part: number, stage: Stage): boolean =>
  part === (stage === 'test' ? Part.test : stage);

export type Split =
  | { kind: 'random' }
  | { kind: 'latest'; time: Float64Array }
  | { kind: 'given'; count: number }
  | { kind: 'fold'; roles: Uint8Array };

/** Cuts a random `share` of the users' training histories to at most `length` rows. */
export interface Cut {
  share: number;
  length: number;
}

const shuffledRows = ({ offsets }: Pattern, user: number, rng: Rng) =>
  Array.from(permutation(offsets[user + 1] - offsets[user], rng), (index) => offsets[user] + index);

/** Rows are in id order whatever the file's order was, so a seed always gives the same split. */
function rolesOf(rows: Pattern, split: Split, rng: Rng): Uint8Array {
  if (split.kind === 'fold') return split.roles.slice();
  const roles = new Uint8Array(rows.item.length);
  if (split.kind === 'random') return shuffle(roles.fill(Role.test, 0, Math.round(roles.length / 5)), rng);
  for (let user = 0; user < rows.users; user++) {
    const own = shuffledRows(rows, user, rng);
    if (split.kind === 'latest') own.sort((a, b) => split.time[a] - split.time[b]);
    const known = split.kind === 'given' ? split.count : own.length - Math.round(own.length / 5);
    for (const row of own.slice(known)) roles[row] = Role.test;
  }
  return roles;
}

export const cutUsers = (users: number, share: number, seed: number): Int32Array =>
  permutation(users, seeded(seed, 'cut users')).subarray(0, Math.round(share * users));

function cutHistories(rows: Pattern, roles: Uint8Array, { share, length }: Cut, seed: number): void {
  const rng = seeded(seed, 'cut');
  for (const user of cutUsers(rows.users, share, seed)) {
    const history = shuffledRows(rows, user, rng).filter((row) => roles[row] === Role.train);
    for (const row of history.slice(length)) roles[row] = Role.unused;
  }
}

/** Each row's `Part`. It depends on which rows there are, and never on their values. */
export function assignParts(rows: Pattern, split: Split, cut: Cut, seed: number): Uint8Array {
  const roles = rolesOf(rows, split, seeded(seed, 'split'));
  cutHistories(rows, roles, cut, seed);
  const training = roles.reduce((count, role) => count + Number(role === Role.train), 0);
  const folds = new Uint8Array(training).map((_, index) => foldCount - 1 - (index % foldCount));
  shuffle(folds, seeded(seed, 'folds'));
  let next = 0;
  return roles.map((role) =>
    role === Role.train ? folds[next++] : role === Role.test ? Part.test : Part.unused,
  );
}
