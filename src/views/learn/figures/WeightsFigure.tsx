import { range } from 'd3';
import { useMemo } from 'react';
import { weightsAt, type Path } from '../../../core/portfolio/path';
import type { Range } from '../../../figures/parts/look';
import { LineFigure } from '../../shared/figure/LineFigure';
import { bRange } from '../scene';
import { bAlong } from '../../shared/controls/RiskSlider';

const mostLines = 10;
const at = range(61).map((step) => bAlong(bRange, step / 60));
const x = { log: true, title: 'Risk aversion b' };
const dashes = ['solid', 'dashed', 'dotted', 'long'] as const;
const tones = ['accent', 'text', 'muted'] as const;

interface WeightsFigureProps {
  path: Path;
  names: string[];
  b: number;
}

/** The optimal weights along b, of the items that weigh most somewhere on the way. */
export function WeightsFigure({ path, names, b }: WeightsFigureProps) {
  const lines = useMemo(() => {
    const weights = at.map((aversion) => weightsAt(path, aversion));
    const bulk = names.map((_, item) =>
      weights.reduce((sum, row) => sum + Math.min(1, Math.abs(row[item])), 0),
    );
    const heaviest = [...names.keys()].sort((i, j) => bulk[j] - bulk[i]).slice(0, mostLines);
    return heaviest
      .sort((i, j) => i - j)
      .map((item, k) => ({
        // Lines are told apart by name.
        name: names.indexOf(names[item]) < item ? `${names[item]} (${item + 1})` : names[item],
        values: weights.map((row) => row[item]),
        tone: tones[k % tones.length],
        dash: dashes[k % dashes.length],
      }));
  }, [path, names]);
  // Bold weights with short positions grow without limit, and would flatten the rest.
  const y = useMemo(() => {
    const values = lines.flatMap((line) => line.values);
    const [low, high] = [Math.max(-0.5, Math.min(0, ...values)), Math.min(1.2, Math.max(...values))];
    return { title: 'Weight', domain: [low - 0.03, high + 0.03] as Range };
  }, [lines]);
  return (
    <LineFigure
      id="weights"
      title="Weights along b"
      note={names.length > mostLines && `the ${mostLines} largest`}
      height={0}
      at={at}
      lines={lines}
      x={x}
      y={y}
      cursor={b}
      level={0}
    />
  );
}
