import * as v from 'valibot';
import type { Segment } from '../core/data/segments';
import { defineViewPart } from './viewPart';
import { setView, useView } from './view';

/** The segment that Population is narrowed to, if any. */
export const shownSegment = defineViewPart<{ segment: Segment | null }>(
  'segment',
  v.object({ segment: v.nullable(v.object({ by: v.string(), name: v.string() })) }),
  { segment: null },
);

export function showUsersOf({ by, name }: Segment): void {
  shownSegment.set({ segment: { by, name } });
  // Population's own filters would hide some of them.
  const { population: _, ...sections } = useView.getState().sections;
  setView({ view: 'population', sections });
}
