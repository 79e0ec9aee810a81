import * as fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { optimumAt } from '../../core/portfolio/path';
import { frameOf, portfolioOf, starUnits } from '../../testing/figures';
import { fitDomain, itemMoments } from '../plane/lists';
import { spotOf } from '../plane/Optimum';
import { frontierLine, layOutPlane, pointOf } from '../plane/plane';
import { plottedLists } from '../plane/plotted';
import { RiskPlot } from '../plane/RiskPlot';
import { adjusted } from './labelEdits';
import { boxAround, placeLabels } from './placeLabels';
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

const items = fc.array(
  fc.record({
    // On a coarse grid, so that marks often coincide.
    mu: fc.oneof(between(3, 5), fc.constantFrom(4, 4.02)),
    sigma: fc.oneof(between(0.1, 0.6), fc.constantFrom(0.3, 0.31)),
    title: fc.stringMatching(/^[A-Za-zéW][A-Za-zéW ]{0,70}$/, { size: 'max' }),
  }),
  { minLength: 2, maxLength: 12, size: 'max' },
);

function drawPlot(frame, own, common, b, longOnly = false) {
  const solve = (first, list) =>
    portfolioOf(
      first,
      list.map(({ mu }) => mu),
      list.map(({ sigma }) => sigma),
      longOnly,
    );
  const lists = plottedLists(
    { personalized: solve(0, own), popular: solve(own.length, common) },
    { personalized: 'Personalized', popular: 'Popular' },
    [...own, ...common].map(({ title }) => title),
  );
  const domain = fitDomain(lists, b);
  const markup = renderToStaticMarkup(createElement(RiskPlot, { frame, lists, b, domain, units: starUnits }));
  return { frame, markup, lists, b, chart: layOutPlane(frame, domain, starUnits) };
}

const plots = fc.tuple(frames, fc.boolean(), items, items, between(-2, 3), fc.boolean()).map(
  ([room, still, own, common, power, longOnly]) =>
    () =>
      drawPlot({ ...room, still }, own, common, 10 ** power, longOnly),
);

test('in a risk plot no two texts overlap, none is cut off, and the lists and lines are named', () => {
  fc.assert(
    fc.property(plots, (draw) => {
      const { markup, frame } = draw();
      const texts = textsOf(markup, frame);
      expect(clashes(texts)).toEqual([]);
      expect(texts.filter((box) => !inside(box, frame))).toEqual([]);
      for (const [name, times] of [
        [/^(Personalized|Popular)(:|$)/, 2],
        [/^equally good/, 1],
      ])
        expect(texts.filter(({ text }) => name.test(text))).toHaveLength(times);
    }),
    { seed: 2, numRuns: 100 },
  );
});

/** Each label as it is drawn: the line of type that it fills, and whether a leader joins it to its mark. */
const labelsOf = (markup, frame) =>
  [...markup.matchAll(/<g data-label="([^"]*)".*?<\/g>/g)].map(([group, key]) => {
    const texts = textsOf(group, frame);
    const [{ left, top, bottom }, { right }] = [texts[0], texts.at(-1)];
    return { key, led: group.includes('<path'), left, right, top, bottom };
  });

const gap = ({ left, top, right, bottom }, { x, y }) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

test('no label is nearer to another mark than to its own without a leader, and no frontier runs through a title', () => {
  const seen = { plain: 0, led: 0 };
  fc.assert(
    fc.property(plots, (draw) => {
      const { markup, frame, lists, chart, b } = draw();
      const frontiers = lists.map(({ path }) => frontierLine(chart, path));
      const marks = lists.flatMap((list, k) => [
        { key: list.name, ...spotOf(chart, optimumAt(list.path, b), frontiers[k]) },
        ...itemMoments(list).map((moments, j) => ({
          key: list.items[j].key,
          item: true,
          ...pointOf(chart, moments),
        })),
      ]);
      for (const label of labelsOf(markup, frame)) {
        const own = marks.find(({ key }) => key === label.key);
        if (!own) continue;
        seen[label.led ? 'led' : 'plain']++;
        if (!label.led) expect(marks.filter((mark) => gap(label, mark) < gap(label, own))).toEqual([]);
        if (own.item) expect(frontiers.flat().filter((point) => gap(label, point) === 0)).toEqual([]);
      }
    }),
    { seed: 3, numRuns: 200 },
  );
  // Leaders on everything would also pass.
  expect(Math.min(seen.plain, seen.led)).toBeGreaterThan(1000);
});

const film = (title, mu, sigma) => ({ title, mu, sigma });
const [own, common] = [
  [film('One Flew Over the Cuckoo’s Nest (1975)', 4.6, 0.3), film('Fargo', 4, 0.4)],
  [film('Fargo', 4, 0.4), film('Contact', 3.4, 0.6)],
];

test('a title is whole where there is room, can be retyped, and carries both ranks of a shared item', () => {
  const labels = { 'popular 3': { text: 'Contact, as retyped' } };
  const { markup, frame } = drawPlot(frameOf(900, 500, { labels }), own, common, 10);
  const words = textsOf(markup, frame)
    .map(({ text }) => text)
    .join('|');
  for (const part of [
    '|1|One Flew Over the Cuckoo’s Nest|',
    '|2|1|Fargo|',
    '|2|Contact, as retyped|',
    'best mixes',
    'worst mixes',
  ])
    expect(words).toContain(part);
});

test('an author’s move is in type sizes and stops at the edge; a hidden label is gone', () => {
  const box = { left: 10, top: 10, right: 60, bottom: 22 };
  const frame = frameOf(200, 100, {
    labels: { a: { dx: 2, dy: 1 }, b: { dx: -9, dy: 99 }, c: { hidden: true } },
  });
  expect(adjusted(frame, 'a', box)).toEqual({ left: 36, top: 23, right: 86, bottom: 35 });
  expect(adjusted(frame, 'b', box)).toEqual({ left: 0, top: 88, right: 50, bottom: 100 });
  expect(adjusted(frame, 'c', box)).toBeUndefined();
  expect(adjusted({ ...frame, scope: '1 ' }, 'c', box)).toBe(box);
});
