import type { Feedback } from '../../data/dataset';
import type { Slice } from '../../data/slice';
import { itemCounts } from '../../data/sparse';
import { crossEntropySlope, printedSlope, trainCpr, type CprSettings, type Slope } from '../../models/cpr';
import type { Factors } from '../../models/model';
import type { PopSettings } from '../../models/pop';
import { silent } from '../../progress';
import type { Rng } from '../../random';
import { comparisonsOf, type Comparisons } from '../comparisons';
import type { Fit } from '../descend';
import { winShares } from '../winShares';
import { trainMfp, trainMfr } from './factorization';
import type { Ranker } from './judge';
import { pairNeighbours, ratingNeighbours } from './neighbours';
import { signedScores } from './pairTable';
import { edrc, gamma } from './similarities';

export type MethodSettings = CprSettings & PopSettings;
export type TunedMethod = 'CPR' | 'MFP' | 'MF-R';

interface Method {
  description: string;
  needsRatings?: boolean;
  /** Rebuilt from a short description, so it may differ from what its authors ran. */
  reconstruction?: boolean;
  /** Shown to explain the paper, and never a rival. */
  extra?: boolean;
  /** The method whose tuned settings it trains with. */
  tunedAs?: TunedMethod;
  fit(known: Slice, settings: MethodSettings, rng: Rng): Fit<Ranker>;
}

const ready = (model: Ranker): Fit<Ranker> => ({ status: 'ready', model });

function byFactors(fit: Fit<Required<Factors>>): Fit<Ranker> {
  if (fit.status === 'diverged') return fit;
  const { size, user: p, item: q, bias } = fit.model;
  return ready((user, scores) => {
    for (let item = 0; item < scores.length; item++) {
      let score = bias[item];
      for (let k = 0; k < size; k++) score += p[user * size + k] * q[item * size + k];
      scores[item] = score;
    }
  });
}

const onComparisons =
  (fit: (comparisons: Comparisons, settings: MethodSettings, rng: Rng) => Fit<Ranker>): Method['fit'] =>
  (known, settings, rng) =>
    fit(comparisonsOf(known, settings.pairsPerUser, rng), settings, rng);

const cprWith = (slope: Slope) =>
  onComparisons((comparisons, settings, rng) =>
    byFactors(trainCpr(comparisons, settings, slope, rng, silent)),
  );

const table = {
  CPR: {
    description: 'Collaborative Pairwise Ranking, trained on the cross-entropy of each comparison.',
    tunedAs: 'CPR',
    fit: cprWith(crossEntropySlope),
  },
  MFP: {
    description: 'Matrix factorization with a vector for each observed pair.',
    reconstruction: true,
    tunedAs: 'MFP',
    fit: onComparisons((comparisons, settings, rng) =>
      byFactors(trainMfp(signedScores(comparisons), comparisons.items, settings, rng)),
    ),
  },
  'NN-GK': {
    description: 'Nearest neighbours by Goodman and Kruskal’s gamma.',
    reconstruction: true,
    fit: onComparisons((comparisons) => {
      const signed = signedScores(comparisons);
      return ready(pairNeighbours(signed, gamma(signed.scores)));
    }),
  },
  'NN-EDRC': {
    description: 'Nearest neighbours by expected discounted rank correlation.',
    reconstruction: true,
    fit: onComparisons((comparisons) => ready(pairNeighbours(signedScores(comparisons), edrc(comparisons)))),
  },
  'MF-R': {
    description: 'Biased matrix factorization of the ratings.',
    needsRatings: true,
    tunedAs: 'MF-R',
    fit: ({ ratings }, settings, rng) => byFactors(trainMfr(ratings, settings, rng)),
  },
  'NN-PC': {
    description: 'Nearest neighbours by the Pearson correlation of ratings.',
    needsRatings: true,
    fit: ({ ratings }) => ready(ratingNeighbours(ratings)),
  },
  POP: {
    description: 'The most popular items, the same for everyone. The paper leaves it out.',
    fit(known, { counts }) {
      const popularity = known.feedback === 'pairs' ? winShares(known.pairs) : itemCounts(known[counts]);
      return ready((_, scores) => scores.set(popularity));
    },
  },
  'CPR (printed loss)': {
    description: 'CPR with the loss as Eq. 3 and 5 print it, which is least when the loser ranks higher.',
    extra: true,
    tunedAs: 'CPR',
    fit: cprWith(printedSlope),
  },
} satisfies Record<string, Method>;

export type MethodName = keyof typeof table;

/** The rows of Kalloori and Li's tables, and two more. */
export const methods: Record<MethodName, Method> = table;

export const methodsFor = (feedback: Feedback): MethodName[] =>
  (Object.keys(methods) as MethodName[]).filter(
    (name) => feedback !== 'pairs' || !methods[name].needsRatings,
  );
