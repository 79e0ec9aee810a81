import { range, sort, sum } from 'd3';
import { log } from '../../kernels';
import { sigmoid } from '../logistic';
import { hitsAmong } from '../measures/measures';
import type { Trial } from '../measures/wholeRanking';
import { dot } from '../portfolio/moments';
import type { Progress } from '../progress';
import { describer } from './features';
import { poolsOf, type Ranked } from './pool';
import { fitLogistic, standardise } from './regression';
import { evenlySpaced, returningUsers } from './sample';

/** The chance that a candidate is a hit for a user who has any, in a slice of the validation's size. */
export interface HitModel {
  /** On the features: fitted to all users and then, for each fold, without its users. */
  coefficients: number[][];
  /** For each user, the coefficients that were fitted without them: 0 if they were no example, or else their fold from 1. */
  foldOf: Uint8Array;
}

const folds = 3;
/** More users than this, over all windows, add time and no accuracy to a regression of so few coefficients. */
const mostUsers = 3000;
/** On standardised features. */
const ridge = 50;
/** With nothing to learn from, every candidate has one small chance, and a pool keeps its order. */
const unlearned = [-4];

/** Regresses "a hit in validation" on the features of users' pools. A user of several windows is in one fold. */
export function fitHitModel(windows: (Ranked & Trial)[], progress: Progress): HitModel {
  const samples = windows.map((trial) => evenlySpaced(returningUsers(trial), mostUsers / windows.length));
  const foldOf = new Uint8Array(windows[0].known.ratings.users);
  // By rank and not by index, which users who come after a cut would shift.
  sort(new Set(samples.flat())).forEach((user, rank) => (foldOf[user] = 1 + (rank % folds)));

  const examples = windows.flatMap((trial, window) => {
    const [describe, poolOf] = [describer(trial), poolsOf(trial)];
    return samples[window].flatMap((user) => {
      const pool = poolOf(user);
      const hits = hitsAmong(trial.heldOut, user, pool);
      return describe(user, pool).map((features, k) => ({ features, hit: hits[k], fold: foldOf[user] }));
    });
  });
  if (!examples.length) return { coefficients: range(folds + 1).map(() => unlearned), foldOf };

  const unstandardised = standardise(examples);
  const hits = sum(examples, ({ hit }) => Number(hit));
  const logOdds = log((hits + 1) / (examples.length - hits + 1));
  const whole = fitLogistic(
    examples,
    ridge,
    Array.from(examples[0].features, (_, k) => (k ? 0 : logOdds)),
  );
  const others = range(1, folds + 1).map((fold) => {
    progress((fold + 1) / (folds + 2));
    return fitLogistic(
      examples.filter((example) => example.fold !== fold),
      ridge,
      whole,
    );
  });
  return { coefficients: [whole, ...others].map(unstandardised), foldOf };
}

/** A model of hits with what it is applied to. On validation data it is `crossFitted`, and never values a user that it learned from. */
export interface Valuation extends Ranked {
  model: HitModel;
  crossFitted: boolean;
}

/** No hit is certain or impossible, so each has some risk. */
const leastChance = 1e-6;

/** Gives the chance p of a hit, for any items of a user. */
export function hitChances({
  model,
  crossFitted,
  ...ranked
}: Valuation): (user: number, items: ArrayLike<number>) => number[] {
  const describe = describer(ranked);
  return (user, items) => {
    const coefficients = model.coefficients[crossFitted ? model.foldOf[user] : 0];
    return describe(user, items).map((features) =>
      Math.fround(Math.max(leastChance, Math.min(1 - leastChance, sigmoid(dot(coefficients, features))))),
    );
  };
}
