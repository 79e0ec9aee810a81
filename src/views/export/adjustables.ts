import type { Range } from '../../figures/parts/look';

/** The labels and axes that a drawn sheet offers for adjustment. Any figure can, by `data-label` and `limitsOf`. */
export function findAdjustables(sheet: SVGSVGElement) {
  const whole = sheet.getBoundingClientRect();
  const share = (length: number, of: number) => `${(100 * length) / of}%`;
  const labels = [...sheet.querySelectorAll('[data-label]:has(text)')].map((group) => {
    const texts = [...group.querySelectorAll('text')];
    const [first, last] = [texts[0], texts[texts.length - 1]].map((text) => text.getBoundingClientRect());
    return {
      key: group.getAttribute('data-label')!,
      text: [...new Set(texts.map((text) => text.textContent))].join(' '),
      /** The figure's own text, uncut, if an author may type another. */
      own: group.getAttribute('data-text') ?? undefined,
      /** It has its place in a table, and can only be retyped. */
      fixed: group.hasAttribute('data-fixed'),
      place: {
        left: share(first.left - whole.left, whole.width),
        top: share(first.top - whole.top, whole.height),
        width: share(last.right - first.left, whole.width),
        height: share(last.bottom - first.top, whole.height),
      },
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

export type Adjustables = ReturnType<typeof findAdjustables>;
