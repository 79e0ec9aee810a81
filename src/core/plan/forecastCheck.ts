import { mean, pairs, range, sort } from 'd3';
import { findRow } from '../data/sparse';
import { returningUsers } from '../hits/sample';
import { extraHits, forecastOf, type Calibration, type MixTrial } from './forecast';
import { mixOf, placesAt } from './mixes';

/** Some users or items of about the same stated figure: its mean, and what came true. */
export interface Group {
  count: number;
  stated: number;
  real: number;
}

/** How the stated figures came true, each from its lowest fifth to its highest. */
export interface ForecastCheck {
  /** The scored users whose list has an item of its own. */
  users: number;
  /** The served items' chances of a hit, at the test's level. */
  hits: Group[];
  /** Root mean squares, of σ and of the extra hits less those expected. */
  spread: Group[];
  fewer: Group[];
  /** Means over the fifths: of the spread's error as a share of the real one, and of the chance's error. */
  spreadError: number;
  fewerError: number;
}

function fifths(cases: Omit<Group, 'count'>[], finish = (value: number) => value): Group[] {
  const sorted = sort(cases, ({ stated }) => stated);
  return pairs(range(6).map((k) => Math.round((k * sorted.length) / 5)))
    .map(([from, to]) => sorted.slice(from, to))
    .filter(({ length }) => length)
    .map((fifth) => ({
      count: fifth.length,
      stated: finish(mean(fifth, ({ stated }) => stated)!),
      real: finish(mean(fifth, ({ real }) => real)!),
    }));
}

export function checkForecasts(
  { mixes, ...trial }: MixTrial,
  calibration: Calibration,
  b: number,
): ForecastCheck {
  const served = Array.from(returningUsers(trial), (user) => {
    const places = placesAt(mixOf(mixes, user), b);
    return {
      user,
      places,
      ...forecastOf(places, calibration),
      extra: extraHits(places, trial.heldOut, user),
    };
  });
  const users = served.filter(({ own }) => own);
  const hits = served.flatMap(({ user, places }) =>
    places.map(({ holder: { item, p } }) => ({
      stated: Math.min(1, calibration.level * p),
      real: Number(findRow(trial.heldOut.likes, user, item) >= 0),
    })),
  );
  const spread = fifths(
    users.map(({ sd, expected, extra }) => ({ stated: sd ** 2, real: (extra - expected) ** 2 })),
    Math.sqrt,
  );
  const fewer = fifths(users.map((user) => ({ stated: user.fewer, real: Number(user.extra < 0) })));
  return {
    users: users.length,
    hits: fifths(hits),
    spread,
    fewer,
    spreadError: mean(spread, ({ stated, real }) => Math.abs(stated / real - 1)) ?? 0,
    fewerError: mean(fewer, ({ stated, real }) => Math.abs(stated - real)) ?? 0,
  };
}
