// Arrays are addresses of 32-bit values, and every stride is in bytes. The caller owns all memory.

export { sampleTriples, stepTriples } from './bpr';
export { multiplyTriangle, refineRows } from './conjugateGradient';
export { addGram, factorise, solveRows, substituteBack } from './leastSquares';
export { fillUniform, seedRandom, shuffle } from './random';
export { selectBest } from './select';
export { addGramRow, addRows, takeMarked } from './sparse';
export { addStripProduct, invertBlock, multiplySparse, transposeSquare, writeWeights } from './strips';
export { addPanels } from './tile';
export { largestMagnitude, prefetch } from './vector';

export function firstFreeByte(): usize {
  return __heap_base;
}

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}
