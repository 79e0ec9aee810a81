import { pairs, range } from 'd3';
import { optimumAt, rankingAt, swapsOf, type Path } from '../core/portfolio/path';
import { rules, type RuleName, type Side } from '../core/portfolio/switch';
import type { Chart } from './parts/chart';
import type { Range } from './parts/look';
import { round } from './parts/Text';

export interface Stretch {
  from: number;
  to: number;
  side: Side;
}

/** A rule's choice over a range of b, with each change found by bisection between close samples. */
export function choicesAlong(rule: RuleName, [personalized, popular]: Path[], [low, high]: Range): Stretch[] {
  const choose = (b: number) => rules[rule].choose(optimumAt(personalized, b), optimumAt(popular, b), b);
  const stretches = [{ from: low, to: high, side: choose(low) }];
  for (let [from, to] of pairs(range(401).map((step) => low * (high / low) ** (step / 400)))) {
    const last = stretches[stretches.length - 1];
    const side = choose(to);
    if (side === last.side) continue;
    for (let halving = 0; halving < 20; halving++) {
      const middle = Math.sqrt(from * to);
      [from, to] = choose(middle) === side ? [from, middle] : [middle, to];
    }
    last.to = to;
    stretches.push({ from: to, to: high, side });
  }
  return stretches;
}

/** Each item's line through the ranks, crossing at the exact swap points; `rowY` places a rank. */
export function bumpPaths({ x, frame }: Chart, path: Path, rowY: (rank: number) => number): string[] {
  const [low, high] = x.domain();
  const swaps = swapsOf(path).filter(({ b }) => b > low && b < high);
  const bounds = [low, ...swaps.map(({ b }) => b), high];
  const rankings = pairs(bounds).map(([from, to]) => rankingAt(path, Math.sqrt(from * to)));
  return rankings[0].map((_, item) => {
    const moves = swaps.flatMap(({ b }, k) => {
      const [before, after] = [rankings[k].indexOf(item), rankings[k + 1].indexOf(item)];
      return before === after ? [] : [{ at: x(b), before, after }];
    });
    const steps = moves.map(({ at, before, after }, k) => {
      const room = Math.min(at - (moves[k - 1]?.at ?? x(low)), (moves[k + 1]?.at ?? x(high)) - at) / 2;
      const half = Math.min(frame.size * 0.7, room);
      const [middle, from, to] = [at, rowY(before), rowY(after)].map(round);
      return `H${round(at - half)}C${middle} ${from} ${middle} ${to} ${round(at + half)} ${to}`;
    });
    return `M${round(x(low))} ${round(rowY(rankings[0].indexOf(item)))}${steps.join('')}H${round(x(high))}`;
  });
}
