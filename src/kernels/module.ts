import base64 from 'virtual:kernels';

/** Addresses, counts, strides and scalars, as the function of the same name in ./assembly lists them. */
type Routine<Result = void> = (...parameters: number[]) => Result;

export interface Kernels {
  memory: WebAssembly.Memory;
  addGram: Routine;
  addGramRow: Routine;
  addPanels: Routine;
  addRows: Routine;
  addStripProduct: Routine;
  exp: Routine<number>;
  factorise: Routine<0 | 1>;
  fillUniform: Routine;
  firstFreeByte: Routine<number>;
  invertBlock: Routine<0 | 1>;
  largestMagnitude: Routine<number>;
  log: Routine<number>;
  multiplySparse: Routine;
  multiplyTriangle: Routine;
  prefetch: Routine;
  refineRows: Routine;
  sampleTriples: Routine<number>;
  seedRandom: Routine;
  selectBest: Routine;
  shuffle: Routine;
  solveRows: Routine<0 | 1>;
  stepTriples: Routine;
  substituteBack: Routine;
  takeMarked: Routine<number>;
  transposeSquare: Routine;
  writeWeights: Routine;
}

let compiled: WebAssembly.Module | undefined;

/** The kernels, with a memory of their own. */
export function instantiate(): Kernels {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  return new WebAssembly.Instance(compiled).exports as unknown as Kernels;
}

let scalar: Kernels | undefined;

/** eˣ, with the same bits in every engine, which `Math.exp` does not promise. */
export const exp = (x: number): number => (scalar ??= instantiate()).exp(x);

/** The natural logarithm, with the same bits in every engine. */
export const log = (x: number): number => (scalar ??= instantiate()).log(x);
