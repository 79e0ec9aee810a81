import { deviation, range, rollup, sort, sum } from 'd3';
import { log } from '../../kernels';
import { appearances } from '../data/history';
import type { Slice } from '../data/slice';
import { itemCounts, rowCount, type Ratings } from '../data/sparse';
import { byCount, candidateItems } from '../models/candidates';
import { dot } from '../portfolio/moments';
import type { Progress } from '../progress';
import { gradesOf, withoutBiases } from '../pairwise/grades';
import { centred, principalVectors, typicalLength, type Vectors } from './itemVectors';
import type { TasteSpace } from '../pairwise/laplace';
import { mixture, standardNormal, type Fan } from './visitorBelief';

/** What a dataset's users teach about a visitor who is not one of them. */
export interface VisitorModel {
  /** Its prior is that of all visitors, fans included. */
  space: TasteSpace;
  fans: Fan[];
  /** How many ratings and comparisons each item is in. */
  popularity: Int32Array;
  /** The best-known items, from which questions and lists are drawn. */
  wellKnown: number[];
}

const wellKnownCount = 300;
const mostAxes = { taste: 15, kind: 24, genre: 20 };
/** Axes of kind all weigh the same, so a small catalogue gets few: the rest would be noise. */
const itemsPerKind = 8;

// These are in log odds; docs/try-it.md says how they were chosen.
/** How far an ordinary visitor follows the crowd's opinion. */
const following = 1.5;
/** The standard deviation among ordinary visitors of what each part of its vector adds to an item's score. */
const spreads = { taste: 0.7, kind: 0.3, genre: 0.3, crowd: 0.3 };
/** People are far more consistent in stated comparisons than in ratings, so there taste has this spread. */
const statedTaste = 2;
/** What being of a fan's kind or genre adds. */
const fanBonus = 5.5;

/** The share of visitors who are taken to be fans before they have answered. */
const fanShare = 0.15;

/** The top quarter of the scale. */
const liked = 4;
/** Where everyone agrees, an opinion must still not be certain. */
const leastNoise = 0.25;

/** Who takes up what. An item that was met and not liked counts a third, and a long history counts less for each item. */
function interestsIn(met: Ratings, isLiked: (row: number) => boolean): Ratings {
  const value = met.value.map((_, row) => (isLiked(row) ? 1 : 1 / 3));
  for (let user = 0; user < met.users; user++) {
    const damping = Math.sqrt(Math.sqrt(rowCount(met, user)));
    for (let row = met.offsets[user]; row < met.offsets[user + 1]; row++) value[row] /= damping;
  }
  return { ...met, value };
}

/**
 * The crowd's opinion of each item, how users depart from it, and their interests. Likes and counts hold no opinions,
 * so there the crowd goes by the logarithm of the item's popularity, and users depart from it by their interests.
 */
function evidenceIn(slice: Slice, popularity: Int32Array) {
  if (slice.feedback === 'likes' || slice.feedback === 'counts') {
    const interests = interestsIn(slice.ratings, () => true);
    return {
      opinion: Array.from(popularity, (count) => log(1 + count) / following),
      departures: interests,
      interests,
    };
  }
  const grades = gradesOf(slice);
  const { bias, residuals } = withoutBiases(grades);
  const noise = Math.max(leastNoise, deviation(residuals.value) ?? 0);
  return {
    opinion: Array.from(bias, (value) => value / noise),
    departures: residuals,
    interests: interestsIn(grades, (row) => grades.value[row] >= liked),
  };
}

/**
 * How much of a choice it is to take up an item: 1 until users have met a quarter of the well-known ones, and 0 where
 * everyone has met them all. There the axes of kind only tell who was shown what, so they say nothing of a visitor.
 */
function freedomOfChoice(met: Ratings, wellKnown: number[]): number {
  const counts = itemCounts(met);
  const users = range(met.users).filter((user) => rowCount(met, user)).length;
  const unmet = 1 - sum(wellKnown, (item) => counts[item]) / (users * wellKnown.length);
  return Math.min(1, unmet / 0.75) ** 2;
}

/** The genres that most of the well-known items have. */
function commonGenres(genres: number[][], wellKnown: number[]): number[] {
  const counts = rollup(
    wellKnown.flatMap((item) => genres[item]),
    (same) => same.length,
    (genre) => genre,
  );
  return sort(counts.keys(), (genre) => -counts.get(genre)!).slice(0, mostAxes.genre);
}

const times = (factor: number, vector: number[]) => vector.map((value) => factor * value);
const unit = (vector: number[]) => times(1 / (Math.sqrt(dot(vector, vector)) || 1), vector);

/**
 * An item's vector has four parts: taste (who rates it above its due), kind (who takes it up), its `genres`, and
 * the crowd's opinion. They are scaled so that an ordinary visitor's vector is standard normal.
 */
export function fitVisitorModel(
  slice: Slice,
  genres: number[][] | undefined,
  progress: Progress,
): VisitorModel {
  const popularity = appearances(slice);
  const wellKnown = Array.from(byCount(candidateItems(slice), popularity).subarray(0, wellKnownCount));
  const { opinion, departures, interests } = evidenceIn(slice, popularity);
  progress(0.2);
  const taste = principalVectors(departures, wellKnown, mostAxes.taste, 'covariance');
  progress(0.6);
  // Axes of equal weight and vectors of unit length give a small kind, such as horror, the room of a large one.
  const kindAxes = Math.min(mostAxes.kind, Math.ceil(wellKnown.length / itemsPerKind));
  const kind = principalVectors(interests, wellKnown, kindAxes, 'correlation').map(unit);
  const common = genres ? commonGenres(genres, wellKnown) : [];
  const genre = range(popularity.length).map((item) =>
    common.map((one) => Number(genres![item].includes(one))),
  );

  const scaled = (vectors: Vectors, factor: (vectors: Vectors) => number) => {
    const middle = centred(vectors, wellKnown);
    const scale = factor(middle);
    return { scale, vectors: middle.map((vector) => times(scale, vector)) };
  };
  const freedom = freedomOfChoice(interests, wellKnown);
  const toLength = (length: number) => (vectors: Vectors) => length / typicalLength(vectors, wellKnown);
  const [tastes, kinds, marks, crowd] = [
    scaled(taste, toLength(slice.feedback === 'pairs' ? statedTaste : spreads.taste)),
    scaled(kind, () => spreads.kind * Math.sqrt(freedom)),
    scaled(genre, toLength(spreads.genre)),
    scaled(
      opinion.map((value) => [value]),
      () => spreads.crowd,
    ),
  ];
  const vectors = tastes.vectors.map((own, item) =>
    own.concat(kinds.vectors[item], marks.vectors[item], crowd.vectors[item]),
  );

  // Within what they love, half of the fans follow the crowd and half ignore it.
  const fansOf = (share: number, ofKind: number[], genre?: number): Fan[] =>
    [0, -following / crowd.scale].map((straying) => ({
      share: share / 2,
      genre,
      vector: [
        ...taste[0].map(() => 0),
        ...ofKind,
        ...common.map((one) => (one === genre ? fanBonus / marks.scale : 0)),
        straying,
      ],
    }));
  const each = common.length ? fanShare / 2 : fanShare;
  const fans = [
    ...wellKnown.flatMap((item) =>
      fansOf((each * freedom) / wellKnown.length, times(fanBonus / kinds.scale ** 2, kinds.vectors[item])),
    ),
    ...common.flatMap((one) => fansOf(each / common.length, times(0, kind[0]), one)),
  ].filter(({ share }) => share > 0);
  const bias = crowd.vectors.map(([value]) => (following * value) / crowd.scale);
  const prior = mixture(standardNormal(vectors[0].length), fans);
  return { space: { bias, vectors, prior }, fans, popularity, wellKnown };
}
