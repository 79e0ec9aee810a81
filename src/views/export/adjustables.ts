import type { Range } from '../../figures/parts/look';

/** A label's place, in per cent of the sheet. */
export interface FoundLabel {
  key: string;
  /** As drawn. */
  text: string;
  /** The figure's own text, uncut, if an author may type another. */
  own: string | undefined;
  /** It has its place in a table, and can only be retyped. */
  fixed: boolean;
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface FoundAxis {
  name: 'x' | 'y';
  limits: Range;
  log: boolean;
}

export interface Adjustables {
  labels: FoundLabel[];
  axes: FoundAxis[];
  /** Names what the axes measure. */
  units: string;
}

/** The labels and axes that a drawn sheet offers for adjustment. Any figure can, by `data-label` and `limitsOf`. */
export function findAdjustables(sheet: SVGSVGElement): Adjustables {
  const whole = sheet.getBoundingClientRect();
  const labels = [...sheet.querySelectorAll('[data-label]:has(text)')].map((group) => {
    const texts = [...group.querySelectorAll('text')];
    const [first, last] = [texts[0], texts[texts.length - 1]].map((text) => text.getBoundingClientRect());
    return {
      key: group.getAttribute('data-label')!,
      text: [...new Set(texts.map((text) => text.textContent))].join(' '),
      own: group.getAttribute('data-text') ?? undefined,
      fixed: group.hasAttribute('data-fixed'),
      left: (100 * (first.left - whole.left)) / whole.width,
      top: (100 * (first.top - whole.top)) / whole.height,
      width: (100 * (last.right - first.left)) / whole.width,
      height: (100 * (last.bottom - first.top)) / whole.height,
    };
  });
  const axes = (['x', 'y'] as const).flatMap((name) => {
    const axis = sheet.querySelector(`[data-${name}-axis]`);
    if (!axis) return [];
    const [from, to] = axis.getAttribute(`data-${name}-axis`)!.split(' ').map(Number);
    return { name, limits: [from, to] as Range, log: axis.hasAttribute(`data-${name}-log`) };
  });
  return { labels, axes, units: sheet.querySelector('[data-units]')?.getAttribute('data-units') ?? '' };
}
