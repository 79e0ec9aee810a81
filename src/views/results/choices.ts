import * as v from 'valibot';
import type { Measure } from '../../core/measures/measures';
import { mainMeasureOf, measuresOf } from '../../engine/protocols/protocolOf';
import type { Study } from '../../engine/study';
import { defineViewPart } from '../../state/viewPart';

const schema = v.object({
  /** The measure that tests and curves are shown for. */
  measure: v.string(),
  allMeasures: v.optional(v.boolean()),
  allGroups: v.optional(v.boolean()),
});

export const choices = defineViewPart<v.InferOutput<typeof schema>>('results', schema, { measure: '' });

export function useMeasure(study: Study): Measure {
  const { measure } = choices.use();
  return measuresOf(study).find((name) => name === measure) ?? mainMeasureOf(study);
}
