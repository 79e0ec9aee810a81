import { mean, pairs, range } from 'd3';
import type { Slice } from '../data/slice';
import { findRow } from '../data/sparse';
import { sigmoid } from '../logistic';
import { dot } from '../portfolio/moments';
import type { Progress } from '../progress';
import { exampleUsers } from './exampleUsers';
import { fitLogistic, standardise, type Example } from './regression';
import { describer, pooler, type Signals } from './signals';

/** Candidates of about the same predicted chance, and the share of them that were hits. */
export interface CalibrationBin {
  predicted: number;
  observed: number;
  count: number;
}

/** The chance that a candidate is liked in a slice of the validation's size, as coefficients on its features. */
export interface HitModel {
  coefficients: number[];
  /** Entry f is fitted without window f or, off a timeline, without the users whose index is f modulo `userFolds`. */
  outOfFold: number[][];
  /** Out of fold. */
  calibration: CalibrationBin[];
}

const userFolds = 5;
/** On standardised features. */
const ridge = 200;
/** With nothing to learn from, every candidate has one small chance, and a pool keeps its order. */
const unlearned = [-4];
/** Finer at the top, where the candidates that get served are. */
const calibrationEdges = [0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.875, 0.925, 0.96, 0.985, 1];

function calibrate(predictions: { p: number; hit: boolean }[]): CalibrationBin[] {
  predictions.sort((a, b) => a.p - b.p);
  return pairs(calibrationEdges.map((share) => Math.round(share * predictions.length)))
    .map(([from, to]) => predictions.slice(from, to))
    .filter((bin) => bin.length)
    .map((bin) => ({
      predicted: mean(bin, ({ p }) => p)!,
      observed: mean(bin, ({ hit }) => Number(hit))!,
      count: bin.length,
    }));
}

/** A validation slice, and the signals of models that were fitted without it. */
export interface Validation {
  signals: Signals;
  known: Slice;
  heldOut: Slice;
}

function examplesOf({ signals, known, heldOut }: Validation, window: number) {
  const describe = describer(signals, known);
  const poolOf = pooler(signals.lists, known.ratings.items);
  return exampleUsers({ known, heldOut }).flatMap((user) => {
    const pool = poolOf(user);
    return describe(user, pool).map(({ features }, at) => ({
      features,
      hit: findRow(heldOut.likes, user, pool[at]) >= 0,
      fold: known.timeline ? window : user % userFolds,
    }));
  });
}

/** Regresses "liked in validation" on the signals. */
export function fitHitModel(windows: Validation[], progress: Progress): HitModel {
  const examples = windows.flatMap(examplesOf);
  const foldCount = windows[0].known.timeline ? windows.length : userFolds;
  if (!examples.length)
    return { coefficients: unlearned, outOfFold: range(foldCount).map(() => unlearned), calibration: [] };

  const unstandardised = standardise(examples);
  const fit = (chosen: Example[], start: number[]) => fitLogistic(chosen, ridge, start);
  const whole = fit(
    examples,
    Array.from(examples[0].features, () => 0),
  );
  const folds = range(foldCount).map((fold) => {
    progress((fold + 3) / (foldCount + 3));
    return fit(
      examples.filter((example) => example.fold !== fold),
      whole,
    );
  });
  return {
    coefficients: unstandardised(whole),
    outOfFold: folds.map(unstandardised),
    calibration: calibrate(
      examples.map(({ features, hit, fold }) => ({ p: sigmoid(dot(folds[fold], features)), hit })),
    ),
  };
}
