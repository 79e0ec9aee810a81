export { Arena, roundUp, type Matrix } from './arena';
export { conjugateGradient } from './conjugateGradient';
export { rankByWeights, scaleColumns, weightAt, weightSolver } from './itemWeights';
export { leastSquares, type Penalty } from './leastSquares';
export { exp, log } from './module';
export { rankProducts } from './rankProducts';
export { rankSums } from './rankSums';
export { weightedGram } from './weightedGram';
