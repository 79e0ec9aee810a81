import { expect, test } from 'vitest';
import { frameOf } from '../../testing/figures';
import { layOut } from './chart';

const ticks = (width, domain) =>
  layOut(frameOf(width, 200), { domain, log: true }, { domain: [0, 1] }).axes.x.ticks.map(
    ({ label }) => label,
  );

test('a logarithmic axis is ticked at powers of ten, and between them where there is room', () => {
  expect(ticks(400, [0.15, 1500])).toEqual(['1', '10', '100', '1,000']);
  expect(ticks(800, [0.1, 10])).toEqual(['0.1', '0.2', '0.5', '1', '2', '5', '10']);
  expect(ticks(400, [6, 9])).toEqual(['6', '7', '8', '9']);
});

test('an author’s limits are in the units that the axis shows', () => {
  const frame = frameOf(400, 200, { limits: { y: [0, 10] } });
  const { y, box } = layOut(frame, { domain: [0, 1] }, { domain: [2, 3], offset: -2.5, factor: 2.5 });
  expect([y(1), y(5)]).toEqual([box.bottom, box.top]);
});
