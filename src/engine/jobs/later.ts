export * from './learned';
export * from './market';
export * from './pairwise';
export * from './scores';
