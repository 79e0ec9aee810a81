import type { Measure } from '../core/measures/measures';
import type { Study } from './study';

const measures: Measure[] = ['P@3', 'P@5', 'PaperNDCG@3', 'PaperNDCG@5', 'MRR@5'];

/** Zhang et al. 2013: the five measures on MovieLens (Tables 1 and 3), then on Netflix (Tables 2 and 4). */
const printed: Record<string, number[]> = {
  BPR: [0.2865, 0.2623, 0.2465, 0.2289, 0.4393, 0.1177, 0.1142, 0.1198, 0.1168, 0.2069],
  'Greedy-BPR': [0.2865, 0.2623, 0.258, 0.2312, 0.4547, 0.1177, 0.1142, 0.1286, 0.1296, 0.2472],
  POP: [0.2485, 0.2202, 0.2127, 0.1955, 0.4378, 0.0887, 0.0907, 0.0881, 0.0895, 0.1642],
  'Greedy-POP': [0.2485, 0.2202, 0.2237, 0.2034, 0.4772, 0.0887, 0.0907, 0.0915, 0.0969, 0.1902],
  'Opt-BPR': [0.2865, 0.2623, 0.2496, 0.2342, 0.464, 0.1177, 0.1142, 0.1308, 0.1317, 0.2544],
  'Opt-POP': [0.2485, 0.2202, 0.2193, 0.2036, 0.476, 0.0887, 0.0907, 0.0918, 0.097, 0.1905],
  'Opt-Mean': [0.2873, 0.25, 0.2493, 0.2242, 0.4841, 0.1194, 0.1186, 0.1302, 0.1319, 0.251],
  'Opt-Var': [0.307, 0.2789, 0.2622, 0.2454, 0.5047, 0.1231, 0.118, 0.1295, 0.1211, 0.2309],
  'Opt-Lin': [0.3048, 0.2741, 0.2609, 0.2432, 0.4981, 0.1241, 0.1187, 0.1335, 0.1267, 0.2493],
  'Opt-Quad': [0.3034, 0.2693, 0.2598, 0.239, 0.4954, 0.1241, 0.1188, 0.1335, 0.1319, 0.2492],
  'Opt-Dom': [0.3056, 0.2781, 0.2617, 0.2443, 0.4883, 0.1188, 0.1159, 0.1311, 0.1318, 0.2522],
  'Opt-Golden': [0.3494, 0.3101, 0.307, 0.2749, 0.5636, 0.1578, 0.1393, 0.1724, 0.1578, 0.309],
  'Opt-BPR-A': [0.2865, 0.2623, 0.2593, 0.2409, 0.4863, 0.1177, 0.1142, 0.1329, 0.1328, 0.258],
  'Opt-POP-A': [0.2485, 0.2202, 0.2223, 0.2064, 0.4847, 0.0887, 0.0907, 0.0983, 0.0999, 0.2],
  'Opt-Mean-A': [0.2712, 0.2456, 0.2395, 0.2253, 0.489, 0.1259, 0.1145, 0.1469, 0.1351, 0.273],
  'Opt-Var-A': [0.3048, 0.2671, 0.2714, 0.243, 0.5085, 0.0876, 0.0913, 0.0929, 0.0993, 0.1882],
  'Opt-Lin-A': [0.3085, 0.2728, 0.2745, 0.2458, 0.5057, 0.1289, 0.1206, 0.1483, 0.1391, 0.2776],
  'Opt-Quad-A': [0.3019, 0.2662, 0.2705, 0.2436, 0.5046, 0.1291, 0.1206, 0.1486, 0.1391, 0.2771],
  'Opt-Dom-A': [0.299, 0.2715, 0.2661, 0.2483, 0.5051, 0.1178, 0.1151, 0.1329, 0.1333, 0.2586],
  'Opt-Golden-A': [0.3494, 0.3101, 0.3131, 0.2805, 0.5802, 0.1578, 0.1393, 0.1792, 0.1605, 0.3173],
};

export interface Printed {
  /** Such as "Tables 1 and 3". */
  source: string;
  value(row: string, measure: Measure): number | undefined;
}

/** The paper's figures, where the `zhang` preset runs on one of its two datasets. */
export function printedZhang({ dataset: { family }, settings }: Study): Printed | undefined {
  if (settings.preset !== 'zhang' || (family !== 'ml-100k' && family !== 'netflix')) return undefined;
  const offset = family === 'netflix' ? measures.length : 0;
  return {
    source: family === 'netflix' ? 'Tables 2 and 4' : 'Tables 1 and 3',
    value: (row, measure) =>
      Object.hasOwn(printed, row) ? printed[row][offset + measures.indexOf(measure)] : undefined,
  };
}

/** To be shown wherever the preset's results are. */
export const zhangCaveat =
  'The paper gives neither BPR’s settings nor b. The zhang preset’s (10 epochs, b = 3) were picked with the paper’s test figures in view.';
