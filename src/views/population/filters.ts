import * as v from 'valibot';
import { defineViewPart } from '../../state/viewPart';

const schema = v.object({
  /** The chosen bins' labels, by facet. */
  bins: v.record(v.string(), v.array(v.string())),
  case: v.string(),

  find: v.picklist(['all', 'lost', 'wrong', 'clearest']),
  /** Every bar is as long as the others, and shows the shares of its scored users. */
  shares: v.boolean(),
  sort: v.string(),
  descending: v.boolean(),
});

export type Filters = v.InferOutput<typeof schema>;

export const filters = defineViewPart<Filters>('population', schema, {
  bins: {},
  case: 'all',

  find: 'all',
  shares: false,
  sort: 'user',
  descending: false,
});
