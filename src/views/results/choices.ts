import * as v from 'valibot';
import type { Measure } from '../../core/measures/measures';
import { mainMeasureOf, measuresOf } from '../../engine/protocolOf';
import { defineSection } from '../../state/section';
import { useWorkbench } from '../shared/workbench';

const schema = v.object({
  /** The measure that tests and curves are shown for. */
  measure: v.string(),
  /** The longer experiments that were asked for. */
  running: v.array(v.string()),
});

export const choices = defineSection<v.InferOutput<typeof schema>>('results', schema, {
  measure: '',
  running: [],
});

export function useMeasure(): Measure {
  const { study } = useWorkbench();
  const { measure } = choices.use();
  return measuresOf(study).find((name) => name === measure) ?? mainMeasureOf(study);
}
