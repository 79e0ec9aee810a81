import { useMemo } from 'react';
import * as v from 'valibot';
import { resolvedView } from '../../state/address';
import { useFigureEdits } from '../../state/figureEdits';
import type { FigureSpec } from '../../figures/figureSpec';
import { styleSchema } from './choices';

const range = v.optional(v.tuple([v.number(), v.number()]));
const label = v.partial(v.object({ dx: v.number(), dy: v.number(), hidden: v.boolean(), text: v.string() }));

const schema = v.partial(
  v.object({
    style: v.fallback(v.optional(styleSchema), undefined),
    /** In mm. */
    height: v.pipe(v.number(), v.maxValue(2000)),
    /** By the titles of the axes, as limits in one unit mean nothing in another. */
    limits: v.record(v.string(), v.object({ x: range, y: range })),
    labels: v.record(v.string(), label),
    /** The author's text, and the figure's own at the time. */
    caption: v.object({ text: v.string(), replaces: v.string() }),
  }),
);

/** What an author changed in one figure. */
export type Edits = v.InferOutput<typeof schema>;

/** Edits belong to a picture: another user's or another lesson's has other labels and needs other limits. */
function keyOf({ id, caption }: FigureSpec): string {
  const { view, user } = resolvedView();
  return JSON.stringify([view, id, view === 'learn' ? caption : view === 'explore' ? user : '']);
}

export function useEdits(figure: FigureSpec): [Edits, (change: Edits) => void] {
  const [stored, change] = useFigureEdits(keyOf(figure));
  return [useMemo(() => v.parse(v.fallback(schema, {}), stored), [stored]), change];
}
