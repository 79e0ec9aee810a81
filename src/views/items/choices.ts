import * as v from 'valibot';
import { defineViewPart } from '../../state/viewPart';

const schema = v.partial(
  v.object({
    /** The chosen bins' names, by facet. */
    bins: v.record(v.string(), v.array(v.string())),
    /** The file's id of the item whose card is open. */
    item: v.string(),
    /** Without the second model. */
    alone: v.boolean(),
    find: v.picklist(['all', 'shown', 'never']),
    sort: v.string(),
    rising: v.boolean(),
  }),
);

export const choices = defineViewPart<v.InferOutput<typeof schema>>('items', schema, {});
