import type { NamedPortfolio, PortfolioId } from '../../core/market/portfolios';
import type { Chart } from '../parts/chart';
import type { Tone } from '../parts/look';
import { Mark, type MarkShape } from '../parts/Mark';
import type { Point } from '../parts/placeLabels';
import { inked } from '../parts/tint';
import { Optimum, optimumRadius, spotOf } from '../plane/Optimum';
import { figuresOf } from './showing';

/** A portfolio without a shape is an optimum, and gets a ring. */
const looks: Partial<Record<PortfolioId, { tone: Tone; shape?: MarkShape }>> = {
  mix: { tone: 'text', shape: 'diamond' },
  optimum: { tone: 'accent' },
  pinned: { tone: 'muted' },
  sharpe: { tone: 'text', shape: 'square' },
  cash: { tone: 'accent', shape: 'triangle' },
  minimum: { tone: 'accent', shape: 'diamond' },
};

/** Each portfolio's mark, and its label to be placed. One beyond the chart is drawn where its line leaves. */
export function portfolioMarks(
  chart: Chart,
  portfolios: NamedPortfolio[],
  money: boolean,
  lines: { upper: Point[]; capital: Point[] },
) {
  const { frame } = chart;
  return portfolios.map((one) => {
    const { id, name } = one;
    const { tone, shape } = looks[id]!;
    const spot = spotOf(chart, one, id === 'cash' ? lines.capital : id === 'mix' ? [] : lines.upper);
    const inView = spot.heading === undefined;
    const mark =
      shape && inView ? (
        <Mark key={id} frame={frame} {...spot} tone={tone} shape={shape} radius={0.48} hollow />
      ) : (
        <Optimum
          key={id}
          chart={{ ...chart, frame: inked(frame, frame.palette[tone]) }}
          spot={spot}
          tone="text"
        />
      );
    const text = inView ? name : `${name}: ${figuresOf(one, money)}`;
    return { key: id, ...spot, tone, text, bold: true, essential: true, clearance: optimumRadius, mark };
  });
}
