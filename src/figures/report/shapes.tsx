import type { Frame, Tone } from '../parts/look';
import { Mark } from '../parts/Mark';
import { round, Text } from '../parts/Text';

/** A drawing as plain values, so that it can become a PDF where there is no browser to read SVG. */
export type Shape =
  | {
      kind: 'text';
      x: number;
      y: number;
      text: string;
      tone?: Tone;
      anchor?: 'middle' | 'end';
      bold?: boolean;
      scale?: number;
    }
  | { kind: 'line'; x: number; y: number; toX: number; toY: number; tone: Tone | 'grid'; width: number }
  | { kind: 'mark'; x: number; y: number; tone: Tone; hollow?: boolean };

export function Shapes({ frame, shapes }: { frame: Frame; shapes: Shape[] }) {
  return shapes.map((shape, k) => {
    if (shape.kind === 'mark') return <Mark key={k} frame={frame} {...shape} />;
    if (shape.kind === 'text') {
      return (
        <Text key={k} frame={frame} {...shape}>
          {shape.text}
        </Text>
      );
    }
    const { x, y, toX, toY, tone, width } = shape;
    const path = `M${round(x)} ${round(y)}L${round(toX)} ${round(toY)}`;
    return <path key={k} d={path} stroke={frame.palette[tone]} strokeWidth={round(width)} />;
  });
}
