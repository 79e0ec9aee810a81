import { fitLightModel, type ListsValidation } from '../../core/learned/lightModel';
import type { Measure } from '../../core/measures/measures';
import { freeRiskAversion, scoreAlongB } from '../../core/policies/freeRiskAversion';

export const lightModel = (input: { windows: ListsValidation[]; depth: number }) =>
  fitLightModel(input.windows, input.depth);

export const freeB = (input: {
  windows: Parameters<typeof scoreAlongB>[0];
  measure: Measure;
  grid: number[];
}) => freeRiskAversion(input.grid, scoreAlongB(input.windows, input.measure, input.grid));
