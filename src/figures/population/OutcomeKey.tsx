import { cumsum } from 'd3';
import type { Frame } from '../parts/look';
import { markPath, shapeOf } from '../parts/Mark';
import { Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';

const tones = ['personalized', 'popular', 'faint'] as const;
const scale = 0.92;

/** Where each entry ends, with the gap that follows it. */
const ends = ({ size }: Frame, names: string[]) =>
  cumsum(names, (name) => textWidth(name, size * scale) + size * 1.7);

export const keyWidth = (frame: Frame, names: string[]): number =>
  ends(frame, names).at(-1)! - frame.size * 0.8;

/** One line that says what the hues of a crowd mean: personalized won, popular won and, if named, neither. */
export function OutcomeKey({ frame, names, x, y }: { frame: Frame; names: string[]; x: number; y: number }) {
  const { size, palette } = frame;
  const starts = [0, ...ends(frame, names)];
  return names.map((name, k) => (
    <g key={k}>
      <path
        d={markPath(shapeOf(tones[k]), size * 0.28, x + starts[k] + size * 0.3, y)}
        fill={palette[tones[k]]}
      />
      <Text
        frame={frame}
        x={x + starts[k] + size * 0.9}
        y={y}
        scale={scale}
        tone={k < 2 ? tones[k] : 'muted'}
      >
        {name}
      </Text>
    </g>
  ));
}
