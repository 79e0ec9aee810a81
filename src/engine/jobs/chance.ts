import { range } from 'd3';
import type { Slice } from '../../core/data/slice';
import { learned, type LearnedParts } from '../../core/estimators/learned';
import {
  chanceAt,
  fitChance,
  hadMoreHits,
  logHitRatio,
  recordOf,
  type Forecast,
  type ListPair,
} from '../../core/learned/chance';
import { scoredUsers } from '../../core/measures/measures';

interface Valued {
  parts: LearnedParts;
  known: Slice;
  lists: ListPair;
}

function forecastsOf(lists: ListPair, heldOut: Slice, valueOf: (user: number) => number | undefined) {
  return Array.from(scoredUsers(heldOut)).flatMap((user): Forecast[] => {
    const won = hadMoreHits(lists, heldOut, user);
    const value = won === undefined ? undefined : valueOf(user);
    return value === undefined ? [] : [{ value, won: won! }];
  });
}

export function hitRatios({ parts, known, lists, heldOut }: Valued & { heldOut: Slice }) {
  const predictor = learned.open(parts, known);
  return forecastsOf(lists, heldOut, (user) => logHitRatio(predictor, lists, user));
}

export function chances({ parts, known, lists, windows }: Valued & { windows: Forecast[][] }) {
  const curve = fitChance(windows.flat());
  const predictor = learned.open(parts, known);
  return range(known.ratings.users).map((user) => {
    const ratio = curve && logHitRatio(predictor, lists, user);
    return ratio === undefined ? undefined : chanceAt(curve!, ratio);
  });
}

export const chanceRecord = (input: { chances: (number | undefined)[]; lists: ListPair; heldOut: Slice }) =>
  recordOf(forecastsOf(input.lists, input.heldOut, (user) => input.chances[user]));
