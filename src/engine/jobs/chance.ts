import { range } from 'd3';
import type { Slice } from '../../core/data/slice';
import { learned, type LearnedParts } from '../../core/estimators/learned';
import {
  chanceAt,
  fitChance,
  hadMoreHits,
  logHitRatio,
  ownChances,
  recordOf,
  sharpening,
  type Forecast,
  type ListPair,
} from '../../core/learned/chance';
import { evenlySpaced } from '../../core/learned/exampleUsers';
import { listOf } from '../../core/models/model';
import { scoredUsers } from '../../core/measures/measures';
import type { SwitchPortfolios } from '../../core/policies/portfolios';
import { verdictShares as sharesOf } from '../../core/policies/verdictShares';

export const verdictShares = (input: { portfolios: SwitchPortfolios; b: number }) =>
  sharesOf(input.portfolios, input.b);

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
  return forecastsOf(lists, heldOut, (user) => {
    const both = ownChances(predictor, lists, user);
    return both && logHitRatio(both);
  });
}

export function chances({ parts, known, lists, windows }: Valued & { windows: Forecast[][] }) {
  const curve = fitChance(windows.flat());
  const predictor = learned.open(parts, known);
  const users = range(known.ratings.users).map((user) =>
    listOf(lists.personalized, user).length ? curve && ownChances(predictor, lists, user) : undefined,
  );
  const sharper = known.timeline
    ? 1
    : sharpening(
        evenlySpaced(range(users.length))
          .map((user) => users[user])
          .filter((both) => both !== undefined),
      );
  return users.map((both) => both && chanceAt(curve!, logHitRatio(both), sharper));
}

export const chanceRecord = (input: { chances: (number | undefined)[]; lists: ListPair; heldOut: Slice }) =>
  recordOf(forecastsOf(input.lists, input.heldOut, (user) => input.chances[user]));
