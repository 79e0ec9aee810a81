export * from './chance';
export * from './items';
export * from './learned';
export { solveMarket } from '../../core/market/solveMarket';
export * from './pairwise';
export * from './scores';
export * from './segments';
export * from './tuning';
