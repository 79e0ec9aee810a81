import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { frameOf, portfolioOf, starUnits } from '../../testing/figures';
import { plottedRivals } from '../plane/plotted';
import { fitDomain, RiskPlot } from '../plane/RiskPlot';
import { adjusted, boxAround, placeLabels } from './placeLabels';
import { textWidth } from './textWidth';

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const apart = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
const inside = (box, { width, height }) =>
  box.left >= -1e-9 && box.top >= -1e-9 && box.right <= width + 1e-9 && box.bottom <= height + 1e-9;
const clashes = (boxes) => boxes.flatMap((box, k) => boxes.slice(0, k).filter((other) => !apart(box, other)));
const frames = fc
  .tuple(between(380, 900), between(230, 600))
  .map(([width, height]) => frameOf(width, height));

test('labels cover neither each other nor a mark, and stay in their bounds', () => {
  const labels = fc.array(
    fc.record({
      x: between(0, 380),
      y: between(0, 230),
      text: fc.string({ maxLength: 50 }),
      lead: fc.constantFrom('1', '12', undefined),
      essential: fc.boolean(),
    }),
    { minLength: 1, maxLength: 40, size: 'max' },
  );
  let count = 0;
  fc.assert(
    fc.property(frames, labels, (frame, wanted) => {
      const obstacles = wanted.map((label) => boxAround(label, 5));
      const bounds = { left: 0, top: 0, right: frame.width, bottom: frame.height };
      const boxes = placeLabels(frame, wanted, { bounds, obstacles }).map(({ box }) => box);
      count += boxes.length;
      expect(clashes(boxes)).toEqual([]);
      expect(
        boxes.filter((box) => !inside(box, frame) || !obstacles.every((mark) => apart(box, mark))),
      ).toEqual([]);
    }),
    { seed: 1 },
  );
  expect(count).toBeGreaterThan(1000);
});

/** The boxes of a figure's texts, from its markup alone. Halos have a stroke, and are passed over. */
function textsOf(markup, frame) {
  return [...markup.matchAll(/<text ((?:(?!stroke=)[^>])*)>([^<]*)</g)].map(([, attributes, text]) => {
    const value = (name) => new RegExp(`(?:^| )${name}="([^"]*)"`).exec(attributes)?.[1];
    const size = Number(value('font-size') ?? frame.size);
    const width = textWidth(text, size, Boolean(value('font-weight')));
    const left = Number(value('x')) - width * ({ middle: 0.5, end: 1 }[value('text-anchor')] ?? 0);
    return {
      text,
      left,
      right: left + width,
      top: value('y') - 0.75 * size,
      bottom: Number(value('y')) + 0.2 * size,
    };
  });
}

test('in a risk plot no two texts overlap, none is cut off, and both lists are named', () => {
  const items = fc.array(
    fc.record({
      mu: between(3, 5),
      sigma: between(0.1, 0.6),
      title: fc.stringMatching(/^[A-Za-zéW ]{1,70}$/, { size: 'max' }),
    }),
    { minLength: 2, maxLength: 12, size: 'max' },
  );
  fc.assert(
    fc.property(frames, items, items, between(-2, 3), fc.boolean(), (room, own, common, power, still) => {
      const [frame, b] = [{ ...room, still }, 10 ** power];
      const solve = (first, list) =>
        portfolioOf(
          first,
          list.map(({ mu }) => mu),
          list.map(({ sigma }) => sigma),
        );
      const lists = plottedRivals(
        { personalized: solve(0, own), popular: solve(own.length, common) },
        { personalized: 'Personalized', popular: 'Popular' },
        [...own, ...common].map(({ title }) => title),
      );
      const markup = renderToStaticMarkup(
        createElement(RiskPlot, { frame, lists, b, domain: fitDomain(lists, b), units: starUnits }),
      );
      const texts = textsOf(markup, frame);
      expect(clashes(texts)).toEqual([]);
      expect(texts.filter((box) => !inside(box, frame))).toEqual([]);
      expect(texts.filter(({ text }) => /^(Personalized|Popular)(:|$)/.test(text))).toHaveLength(2);
    }),
    { seed: 2, numRuns: 150 },
  );
});

test('an author’s move is in type sizes and stops at the edge; a hidden label is gone', () => {
  const box = { left: 10, top: 10, right: 60, bottom: 22 };
  const frame = frameOf(200, 100, { labels: { a: { dx: 2, dy: 1 }, b: { dx: -9, dy: 99 }, c: 'hidden' } });
  expect(adjusted(frame, 'a', box)).toEqual({ left: 36, top: 23, right: 86, bottom: 35 });
  expect(adjusted(frame, 'b', box)).toEqual({ left: 0, top: 88, right: 50, bottom: 100 });
  expect(adjusted(frame, 'c', box)).toBeUndefined();
  expect(adjusted({ ...frame, scope: '1 ' }, 'c', box)).toBe(box);
});
