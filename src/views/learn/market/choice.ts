import * as v from 'valibot';
import { mostAssets, quantities } from '../../../core/market/market';
import { layersSchema, limits, placeInList, sceneSchema, within } from '../scene';

const date = v.optional(v.pipe(v.string(), v.isoDate()));
const columns = v.pipe(v.array(placeInList), v.maxLength(mostAssets));
const { b, pinned, short, riskFree } = sceneSchema.entries;

export const marketFigures = { frontier: 'Frontier', held: 'Fit and hold', betas: 'Betas' };
export type MarketFigure = keyof typeof marketFigures;

/** A market as a link names it: never its contents. Assets are given by their columns. */
export const marketSchema = v.object({
  id: v.pipe(v.string(), v.maxLength(16)),
  name: v.pipe(v.string(), v.maxLength(255)),
  figure: v.optional(v.picklist(Object.keys(marketFigures) as MarketFigure[])),
  from: date,
  to: date,
  holdTo: date,
  reading: v.optional(v.picklist(quantities)),
  /** The assets that the reader has left out. */
  without: v.optional(columns),
  cap: v.optional(within([0, 1])),
  shrink: v.optional(v.boolean()),
  keepJumps: v.optional(v.boolean()),
  index: v.optional(placeInList),
  /** The reader's own weights, one for each column, and the columns whose weights they have set. */
  mix: v.optional(v.pipe(v.array(within(limits.weight)), v.maxLength(mostAssets))),
  typed: v.optional(columns),
  view: v.object({ b, pinned, short, riskFree, layers: layersSchema }),
});

export type MarketChoice = v.InferOutput<typeof marketSchema>;
