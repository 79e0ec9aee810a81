export * from './learned';
export * from './pairwise';
export * from './scores';
