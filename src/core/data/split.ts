import { permutation, seeded, shuffle, type Rng } from '../random';
import { Role, type Events } from './dataset';
import type { Pattern } from './sparse';

/** Training rows fall into this many folds. Fold 0 is the validation slice. */
export const foldCount = 5;

/** On a timeline, validation is this many successive windows before the cut. Window 0 is the latest. */
export const windowCount = 3;

/** Each window holds this share of the events before the cut. */
export const windowShare = 1 / 8;

/** An event's part in an experiment: a training fold from 0 to 4, one of these, or `window` + w for window w. */
export const Part = { test: foldCount, unused: foldCount + 1, window: foldCount + 2 } as const;

/** What is held out: the test data, one fold or window of the training data or, for the lists that are delivered, nothing. */
export type Stage = 'test' | number | 'delivery';
export const validation: Stage = 0;

/** A fold is scored from all the other folds, and a window only from what came before it. */
export function isKnown(part: number, stage: Stage): boolean {
  if (stage === 'delivery') return true;
  if (part < foldCount) return part !== stage;
  return stage === 'test' ? part >= Part.window : part > Part.window + stage;
}

export const isHeldOut = (part: number, stage: Stage): boolean =>
  typeof stage === 'number'
    ? part === stage || part === Part.window + stage
    : stage === 'test' && part === Part.test;

type RowSplit =
  | { kind: 'random' }
  | { kind: 'latest'; time: Float64Array }
  | { kind: 'given'; count: number }
  | { kind: 'fold'; roles: Uint8Array };

/** Events from `cut` on are the test, up to `until`. */
type TimeSplit = { kind: 'time'; cut: number; until: number | null };

export type Split = RowSplit | TimeSplit;

/** Cuts a random `share` of the users' training histories to at most `length` rows. */
export interface Cut {
  share: number;
  length: number;
}

const shuffledRows = ({ offsets }: Pattern, user: number, rng: Rng) =>
  Array.from(permutation(offsets[user + 1] - offsets[user], rng), (index) => offsets[user] + index);

/** Rows are in id order whatever the file's order was, so a seed always gives the same split. */
function rolesOf(rows: Pattern, split: RowSplit, rng: Rng): Uint8Array {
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

/** Deals each user's training rows into folds by time, so that fold 0 holds their latest fifth. */
function foldByTime(rows: Pattern, parts: Uint8Array, time: Float64Array, rng: Rng): void {
  for (let user = 0; user < rows.users; user++) {
    const own = shuffledRows(rows, user, rng).filter((row) => parts[row] < foldCount);
    own.sort((a, b) => time[b] - time[a]);
    own.forEach((row, rank) => (parts[row] = Math.floor(((rank + 0.5) * foldCount) / own.length)));
  }
}

/** Each row's `Part`. It depends on which rows there are, and never on their values. */
export function assignParts(rows: Pattern, split: RowSplit, cut: Cut, seed: number): Uint8Array {
  const roles = rolesOf(rows, split, seeded(seed, 'split'));
  cutHistories(rows, roles, cut, seed);
  const training = roles.reduce((count, role) => count + Number(role === Role.train), 0);
  const folds = new Uint8Array(training).map((_, index) => foldCount - 1 - (index % foldCount));
  shuffle(folds, seeded(seed, 'folds'));
  let next = 0;
  const parts = roles.map((role) =>
    role === Role.train ? folds[next++] : role === Role.test ? Part.test : Part.unused,
  );
  if (split.kind === 'latest') foldByTime(rows, parts, split.time, seeded(seed, 'folds'));
  return parts;
}

/** Where each window starts, the latest first. `past` holds the times before the cut. */
export function windowStarts(past: Float64Array): number[] {
  const sorted = past.toSorted();
  return Array.from(
    { length: windowCount },
    (_, window) => sorted[Math.floor((1 - (window + 1) * windowShare) * sorted.length)],
  );
}

function assignTimes(
  rows: Pattern,
  events: Events,
  { cut, until }: TimeSplit,
  shortened: Cut,
  seed: number,
): Uint8Array {
  const { offsets } = events;
  const time = events.time!;
  const roles = new Uint8Array(rows.item.length).map((_, row) =>
    time[offsets[row]] < cut ? Role.train : Role.test,
  );
  cutHistories(rows, roles, shortened, seed);
  const starts = windowStarts(time.filter((at) => at < cut));
  const parts = new Uint8Array(time.length);
  roles.forEach((role, row) => {
    for (let event = offsets[row]; event < offsets[row + 1]; event++) {
      let window = 0;
      while (time[event] < starts[window]) window++;
      const after = time[event] >= cut;
      const unused = after ? time[event] >= (until ?? Infinity) : role === Role.unused;
      parts[event] = unused ? Part.unused : after ? Part.test : Part.window + window;
    }
  });
  return parts;
}

/** Each event's `Part`. Off a timeline, a user's events with one item stay together. */
export function assignEvents(
  rows: Pattern,
  events: Events,
  split: Split,
  cut: Cut,
  seed: number,
): Uint8Array {
  if (split.kind === 'time') return assignTimes(rows, events, split, cut, seed);
  const ofRows = assignParts(rows, split, cut, seed);
  if (ofRows.length === events.value.length) return ofRows;
  const parts = new Uint8Array(events.value.length);
  ofRows.forEach((part, row) => {
    for (let event = events.offsets[row]; event < events.offsets[row + 1]; event++) parts[event] = part;
  });
  return parts;
}
