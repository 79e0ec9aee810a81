export interface NumberParameter {
  label: string;
  default: number;
  range: [min: number, max: number];
  whole?: boolean;
  /** The values that tuning tries besides the default. */
  grid?: number[];
}

export interface ChoiceParameter<V extends string = string> {
  label: string;
  default: V;
  /** Each value with its words. */
  options: Record<V, string>;
}

export type Parameter = NumberParameter | ChoiceParameter;

/** The values of any model's parameters. */
export type ParameterValues = Record<string, number | string>;

/** A description of each value in `P`, from which its setting, its check and its field in the page follow. */
export type Parameters<P> = {
  [K in keyof P]: [P[K]] extends [string] ? ChoiceParameter<P[K]> : NumberParameter;
};

/** Of a factor model that is fitted by stochastic gradient descent. */
export interface SgdSettings {
  factors: number;
  rate: number;
  regularisation: number;
  epochs: number;
}

/** Of a factor model that is fitted by alternating least squares. */
export interface AlsSettings {
  factors: number;
  regularisation: number;
  iterations: number;
}

type Range = NumberParameter['range'];

export const sgdParameters = (defaults: SgdSettings, factors: Range = [1, 512]): Parameters<SgdSettings> => ({
  factors: { label: 'Factors', default: defaults.factors, range: factors, whole: true },
  rate: { label: 'Learning rate', default: defaults.rate, range: [1e-6, 1e6] },
  regularisation: { label: 'Regularisation λ', default: defaults.regularisation, range: [0, 100] },
  epochs: { label: 'Epochs', default: defaults.epochs, range: [1, 2000], whole: true },
});

export const alsParameters = (defaults: AlsSettings, factors: Range = [1, 512]): Parameters<AlsSettings> => ({
  factors: { label: 'Factors', default: defaults.factors, range: factors, whole: true },
  regularisation: { label: 'Regularisation λ', default: defaults.regularisation, range: [0.1, 1e4] },
  iterations: { label: 'Iterations', default: defaults.iterations, range: [1, 200], whole: true },
});

/** The same parameters, of which tuning tries these values. */
export const withGrid = <P>(
  parameters: Parameters<P>,
  grid: Partial<Record<keyof P, number[]>>,
): Parameters<P> =>
  Object.fromEntries(
    Object.entries<Parameter>(parameters).map(([name, parameter]) => [
      name,
      { ...parameter, grid: grid[name as keyof P] },
    ]),
  ) as unknown as Parameters<P>;
