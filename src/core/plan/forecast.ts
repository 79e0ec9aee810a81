import { mean, sum } from 'd3';
import { exp, log } from '../../kernels';
import type { Slice } from '../data/slice';
import { findRow, rowCount } from '../data/sparse';
import { evenlySpaced, returningUsers } from '../hits/sample';
import type { Trial } from '../measures/wholeRanking';
import { dot } from '../portfolio/moments';
import { mixOf, placesAt, type Mixes, type Place } from './mixes';
import { hitVariance } from './tracking';

/** What turns chances learned on validation data into figures for the test. It changes no list. */
export interface Calibration {
  /** How many times as many hits the test holds. It multiplies μ and σ² alike, which leaves each optimum where it is. */
  level: number;
  /** The odds of fewer hits that came true on validation data, over those that independent hits would give. */
  odds: number;
}

/** What a served list is expected to bring, against the popular list. */
export interface Forecast {
  /** The places that are not the popular list's. */
  own: number;
  /** Extra hits: their mean and standard deviation, and the chance that they are below 0. */
  expected: number;
  sd: number;
  fewer: number;
}

/** The chances of 0, 1, 2, … hits among independent items. */
const hitCounts = (chances: number[]): number[] =>
  chances.reduce(
    (counts, p) => [...counts, 0].map((same, k) => same * (1 - p) + (counts[k - 1] ?? 0) * p),
    [1],
  );

/** Items in both lists cancel, so only the places that changed hands count. */
export function forecastOf(places: Place[], { level, odds }: Calibration): Forecast {
  const changed = places.filter(({ replaced }) => replaced);
  const both = [changed.map(({ holder }) => holder), changed.map(({ replaced }) => replaced!)];
  const [gained, lost] = both.map((items) => hitCounts(items.map(({ p }) => Math.min(0.95, level * p))));
  const fewer = sum(lost, (chance, count) => chance * sum(gained.slice(0, count)));
  return {
    own: changed.length,
    expected: level * sum(changed, ({ holder, replaced }) => holder.p - replaced!.p),
    sd: Math.sqrt(level * sum(both.flat(), hitVariance)),
    fewer: (odds * fewer) / (odds * fewer + 1 - fewer),
  };
}

/** The hits of a served list, less those of the popular list. */
export const extraHits = (places: Place[], { likes }: Slice, user: number): number =>
  sum(places, ({ holder, replaced }) =>
    replaced
      ? Number(findRow(likes, user, holder.item) >= 0) - Number(findRow(likes, user, replaced.item) >= 0)
      : 0,
  );

/** Every user's mixes, with the data that they were made from and that they are judged on. */
export interface MixTrial extends Trial {
  mixes: Mixes;
}

/** So many losers, as foretold, are added to those that were seen. It keeps the odds near 1 on little data. */
const priorLosers = 5;

/** The odds come from every list that a validation user is served at some b. The level reads only how much the test holds. */
export function calibrate(windows: MixTrial[], test: Trial): Calibration {
  const lists = windows.flatMap(({ mixes, ...trial }) =>
    evenlySpaced(returningUsers(trial), 3000).flatMap((user) => {
      const mix = mixOf(mixes, user);
      return mix.handovers.map(({ b }) => {
        const places = placesAt(mix, b * (1 - 1e-9));
        const { fewer } = forecastOf(places, { level: 1, odds: 1 });
        return { places, fewer, lost: extraHits(places, trial.heldOut, user) < 0 };
      });
    }),
  );
  const oddsOf = (losers: number) => (losers + priorLosers) / (lists.length - losers + 10 * priorLosers);
  const odds = oddsOf(sum(lists, ({ lost }) => Number(lost))) / oddsOf(sum(lists, ({ fewer }) => fewer));

  // By the logarithm, so that a few heavy users do not set it.
  const size = (trials: Trial[]) =>
    exp(
      mean(
        trials.flatMap((trial) =>
          Array.from(returningUsers(trial), (user) => log(rowCount(trial.heldOut.likes, user))),
        ),
      ) ?? NaN,
    );
  const larger = size([test]) / size(windows) || 1;
  if (test.known.timeline) return { odds, level: larger };
  // Off a timeline, an item that a user likes with chance q is a hit with p = hq/(1 − kq), where the shares k and h of
  // the rows are known and held out. As the test's models know the validation slice too, p becomes (h′/h) p/(1 − p).
  const chances = lists.flatMap(({ places }) => places.map(({ holder }) => holder.p));
  const usual = dot(chances, chances) / sum(chances) || 0;
  return { odds, level: larger / (1 - Math.min(0.5, usual)) };
}
