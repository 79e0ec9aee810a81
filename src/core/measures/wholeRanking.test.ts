import { mean, range } from 'd3';
import { expect, test } from 'vitest';
import { expectClose } from '../../testing/expectClose';
import { pairsSlice } from '../../testing/tinyPairs';
import { sliceOf, tableOf } from '../../testing/tinySlices';
import { isScored, parseMeasure, scorerFor } from './measures';
import { judgePreferences } from './preferences';
import { silent } from '../progress';
import { seeded } from '../random';
import { givenMeasures } from '../../engine/papers/kalloori/givenN';
import { pooled, scoreRankings } from './wholeRanking';

const fixed = (values) => (_, scores) => scores.set(values);

test('ranking a b c d e against a>c, d>b, d>e, b>a gives ppref@2 of 1/3 and Rank Hit of 1/2', () => {
  const heldOut = pairsSlice('a>c d>b d>e b>a c=e');
  const results = scoreRankings(
    fixed([5, 4, 3, 2, 1]),
    { known: heldOut, heldOut },
    [0],
    ['Pooled ppref@2', 'Pooled RankHit'],
    seeded(1),
    silent,
  );
  expectClose(results.map(pooled), [1 / 3, 1 / 2]);
});

test('Rank Hit is pooled over preferences, not averaged over users', () => {
  const heldOut = pairsSlice('a>b a>c b>c', 'b>a');
  const [result] = scoreRankings(
    fixed([3, 2, 1]),
    { known: heldOut, heldOut },
    [0, 1],
    ['Pooled RankHit'],
    seeded(1),
    silent,
  );
  expect(pooled(result)).toBe(3 / 4);
});

test('every measure equals that of the whole sorted ranking and the listed pairs', () => {
  const [users, items] = [20, 60];
  const rng = seeded(9);
  const stars = tableOf(users, items, () => (rng.float() < 0.3 ? 1 + rng.int(5) : null));
  const trains = tableOf(users, items, () => rng.float() < 0.25);
  const [known, heldOut] = [true, false].map((side) =>
    sliceOf(tableOf(users, items, (user, item) => (trains[user][item] === side ? stars[user][item] : null))),
  );
  const scores = tableOf(users, items, () => rng.float());
  const measures = givenMeasures('ratings');
  const results = scoreRankings(
    (user, out) => out.set(scores[user]),
    { known, heldOut },
    range(users),
    measures,
    seeded(1),
    silent,
  );

  for (const user of range(users)) {
    const ranking = range(items)
      .filter((item) => known.ratings.item.includes(item) && !(stars[user][item] && trains[user][item]))
      .sort((a, b) => scores[user][b] - scores[user][a]);
    const tested = range(items).filter((item) => stars[user][item] && !trains[user][item]);
    const rows = tested.flatMap((a) =>
      tested.filter((b) => stars[user][a] > stars[user][b]).map((b) => [a, b]),
    );
    const pairs = {
      offsets: [0, rows.length],
      item: rows.map(([a]) => a),
      other: rows.map(([, b]) => b),
      value: rows.map(() => 1),
    };
    measures.forEach((measure, column) => {
      const wanted = /RankHit|ppref/.test(measure)
        ? Object.values(judgePreferences(pairs, 0, ranking, parseMeasure(measure).k))
        : isScored(heldOut, user)
          ? [scorerFor(measure, heldOut)(user, ranking), 1]
          : [0, 0];
      expectClose([results[column].right[user], results[column].total[user]], wanted);
    });
  }
});

test('a method that ties everything gains nothing from the order of ids', () => {
  const heldOut = pairsSlice('a>b a>c b>c');
  const hits = range(400).map((seed) =>
    pooled(
      scoreRankings(
        fixed([0, 0, 0]),
        { known: heldOut, heldOut },
        [0],
        ['Pooled RankHit'],
        seeded(seed),
        silent,
      )[0],
    ),
  );
  expect(mean(hits)).toBeCloseTo(0.5, 1);
});
