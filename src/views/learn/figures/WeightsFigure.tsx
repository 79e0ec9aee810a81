import { extent, range, sort, sum, transpose } from 'd3';
import { useMemo } from 'react';
import type { Range } from '../../../figures/parts/look';
import { branchesOf } from '../../../core/market/frontiers';
import { weightsAt, type Path } from '../../../core/portfolio/path';
import type { Showing } from '../../../figures/learn/showing';
import { bAlong } from '../../shared/controls/RiskSlider';
import { LineFigure } from '../../shared/figure/LineFigure';
import { bRange, clamp } from '../scene';

const mostLines = 10;
const at = range(61).map((step) => bAlong(bRange, step / 60));
const x = { log: true, title: 'Risk aversion b' };
const dashes = ['solid', 'dashed', 'dotted', 'long'] as const;
const tones = ['accent', 'text', 'muted'] as const;

function chartOf(path: Path, names: string[]) {
  const weights = transpose<number>(at.map((b) => weightsAt(path, b)));
  const bulk = (item: number) => sum(weights[item], (weight) => Math.min(1, Math.abs(weight)));
  const heaviest = sort(names.keys(), (item) => -bulk(item)).slice(0, mostLines);
  const lines = sort(heaviest).map((item, k) => ({
    // Lines are told apart by name.
    name: names.indexOf(names[item]) < item ? `${names[item]} (${item + 1})` : names[item],
    values: weights[item],
    tone: tones[k % tones.length],
    dash: dashes[k % dashes.length],
  }));
  // Bold weights with short positions grow without limit, and would flatten the rest.
  const [low, high] = extent(lines.flatMap(({ values }) => values)) as Range;
  const domain: Range = [clamp(low, [-0.5, 0]) - 0.03, Math.min(1.2, high) + 0.03];
  const note = names.length > mostLines && `the ${mostLines} largest`;
  return { at, lines, x, y: { title: 'Weight', domain }, level: 0, note };
}

/** The optimal weights along b, of the items that weigh most somewhere on the way. */
export function WeightsFigure({ frontiers, short, b }: Showing) {
  const path = branchesOf({ frontiers, short })?.upper;
  const chart = useMemo(() => path && chartOf(path, frontiers.names), [path, frontiers]);
  return chart && <LineFigure id="weights" title="Weights along b" height={0} cursor={b} {...chart} />;
}
