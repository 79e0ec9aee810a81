import { useMemo, useState } from 'react';
import * as v from 'valibot';
import type { FigureSpec } from '../../figures/figureSpec';
import { paperFrame } from '../../figures/file/Sheet';
import { palettes, type Frame } from '../../figures/parts/look';
import { resolvedView } from '../../state/address';
import { useFigureEdits } from '../../state/figureEdits';
import type { Adjustables } from './adjustables';
import { captionFor } from './caption';
import { paperFor, styleSchema, useLastStyle, type Style } from './choices';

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
type Edits = v.InferOutput<typeof schema>;

/** Edits belong to a picture: another user's or another lesson's has other labels and needs other limits. */
function keyOf({ id, caption }: FigureSpec): string {
  const { view, user } = resolvedView();
  return JSON.stringify([view, id, view === 'learn' ? caption : view === 'explore' ? user : '']);
}

/** A figure as its author has set it for a file, and the ways to change that. */
export function useDraft(figure: FigureSpec) {
  const [stored, store] = useFigureEdits(keyOf(figure));
  const edits = useMemo(() => v.parse(v.fallback(schema, {}), stored), [stored]);
  const edit: (change: Edits) => void = store;
  const lastStyle = useLastStyle();
  const style = edits.style ?? lastStyle;
  function restyle(change: Partial<Style>) {
    const next = { ...style, ...change };
    useLastStyle.setState(next, true);
    edit({ style: next });
  }

  const [found, onFound] = useState<Adjustables>({ labels: [], axes: [], units: '' });
  const paper = paperFor(figure, style, edits.height);
  const { width, height, type } = paper;
  const [labels, limits] = [edits.labels, edits.limits?.[found.units]];
  const frame: Frame = useMemo(
    () => ({ ...paperFrame({ width, height, type }), palette: palettes[style.colours], limits, labels }),
    [width, height, type, style.colours, limits, labels],
  );
  const caption = figure.caption ?? captionFor(figure.title);
  return { edits, edit, style, restyle, paper, frame, caption, found, onFound };
}

export type FigureDraft = ReturnType<typeof useDraft>;
