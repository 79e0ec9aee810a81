import { sparseLog } from './synthetic.js';

/** What the answer is timed on, each with one of its users. */
export const studies = (dataPath, folder) => [
  ['Online Retail', dataPath('online-retail/online-retail.csv.gz'), '14911'],
  ['MovieTweetings', dataPath('movietweetings/ratings.dat'), '17'],
  ['ML-1M', dataPath('ml-1m.zip'), '5'],
  ['Sparse log', sparseLog(folder), '5'],
];
