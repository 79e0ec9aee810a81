import type { Measure } from '../../../core/measures/measures';
import { pairMeasures, ratingMeasures } from './givenN';
import type { Printed } from '../../protocols/protocol';

/** The values of N that the paper reports. */
export const printedGiven = [5, 10];

/** Kalloori and Li's tables: each row has its three measures at N = 5, then at N = 10. */
const tables = {
  pairs: {
    source: 'Table 1, on MPAIR',
    measures: pairMeasures,
    rows: {
      CPR: [0.52, 0.064, 0.073, 0.545, 0.077, 0.079],
      MFP: [0.49, 0.046, 0.049, 0.491, 0.052, 0.054],
      'NN-GK': [0.455, 0.024, 0.03, 0.486, 0.022, 0.028],
      'NN-EDRC': [0.48, 0.028, 0.032, 0.485, 0.029, 0.033],
    },
  },
  ratings: {
    source: 'Table 2, on MovieLens 100K',
    measures: ratingMeasures,
    rows: {
      CPR: [0.03, 0.431, 0.064, 0.014, 0.273, 0.0334],
      'MF-R': [0.022, 0.364, 0.052, 0.0108, 0.248, 0.0297],
      'NN-PC': [0.017, 0.306, 0.044, 0.0068, 0.228, 0.0166],
    },
  },
};

export type PaperTable = keyof typeof tables;

export function printedKalloori(table: PaperTable, given: number): Printed | undefined {
  const { source, measures, rows }: { source: string; measures: Measure[]; rows: Record<string, number[]> } =
    tables[table];
  const block = printedGiven.indexOf(given);
  if (block < 0) return undefined;
  return {
    source,
    value: (row, measure) =>
      measures.includes(measure)
        ? rows[row]?.[block * measures.length + measures.indexOf(measure)]
        : undefined,
  };
}
