import * as v from 'valibot';
import type { Measure } from '../../core/measures/measures';
import { mainMeasureOf, measuresOf } from '../../engine/protocolOf';
import type { Study } from '../../engine/study';
import { defineSection } from '../../state/section';

const schema = v.object({
  /** The measure that tests and curves are shown for. */
  measure: v.string(),
  allMeasures: v.optional(v.boolean()),
  allGroups: v.optional(v.boolean()),
});

export const choices = defineSection<v.InferOutput<typeof schema>>('results', schema, { measure: '' });

export function useMeasure(study: Study): Measure {
  const { measure } = choices.use();
  return measuresOf(study).find((name) => name === measure) ?? mainMeasureOf(study);
}
