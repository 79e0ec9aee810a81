import type { ReactNode } from 'react';
import type { Frame, Tone } from './look';
import { round, Text } from './Text';

/** In type sizes. */
export const lineHeight = 1.35;

interface LinesProps {
  frame: Frame;
  lines: string[];
  /** The top of the first line. */
  y: number;
  tone?: Tone;
  bold?: boolean;
  scale?: number;
}

/** Lines of text, as `wrapText` gives them, from the left edge. */
export function Lines({ lines, y, ...style }: LinesProps) {
  return lines.map((line, k) => (
    <Text key={k} {...style} x={0} y={y + (k + 0.5) * lineHeight * style.frame.size}>
      {line}
    </Text>
  ));
}

/** Moves its children's origin. */
export function At({ x = 0, y = 0, children }: { x?: number; y?: number; children: ReactNode }) {
  return <g transform={`translate(${round(x)} ${round(y)})`}>{children}</g>;
}
