import { useState } from 'react';
import * as v from 'valibot';
import { hashText } from '../../../core/random';
import type { Domain } from '../../../figures/parts/look';
import { defineViewPart } from '../../../state/viewPart';

const range = v.pipe(
  v.tuple([v.number(), v.number()]),
  v.check(([low, high]) => high > low && high - low < 1e300),
);

/** One plot's axes, and a fingerprint of those that it has by itself. */
const zoom = defineViewPart(
  'zoom',
  v.object({ from: v.optional(v.number()), to: v.optional(v.object({ x: range, y: range })) }),
  {},
);

const rounded = ({ x, y }: Domain, digits: number): Domain => {
  const [left, right, bottom, top] = [...x, ...y].map((limit) => Number(limit.toPrecision(digits)));
  return { x: [left, right], y: [bottom, top] };
};

/** A plot's axes, which a link keeps. They are `home` until the reader zooms or pans, and again once `home` changes. */
export function useZoom(home: Domain): [Domain, (to: Domain, passing?: boolean) => void] {
  const from = hashText(JSON.stringify(rounded(home, 4)));
  const kept = zoom.use();
  // A gesture is one step in the browser's history.
  const [underWay, setUnderWay] = useState<Domain>();
  function move(to: Domain, passing = false) {
    setUnderWay(passing ? to : undefined);
    if (!passing) zoom.set({ from, to: rounded(to, 10) });
  }
  return [underWay ?? (kept.from === from ? kept.to : undefined) ?? home, move];
}
