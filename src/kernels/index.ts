export { Arena, roundUp, type Matrix } from './arena';
export { rankByWeights, weightSolver } from './itemWeights';
export { leastSquares, type Penalty } from './leastSquares';
export { exp, log } from './module';
export { rankProducts, rankRows, type Ranking } from './rank';
