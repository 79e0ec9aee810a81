import { Outcome } from '../../core/measures/outcomes';
import type { Frame } from '../parts/look';
import { markPath } from '../parts/Mark';
import { Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import { outcomeLooks } from './outcomes';

const order = [Outcome.personalized, Outcome.popular, Outcome.tie, Outcome.bothMissed, Outcome.unscored];
const scale = 0.92;

const entryWidth = ({ size }: Frame, name: string) => textWidth(name, size * scale) + size * 1.7;

/** Each entry's place, in lines no wider than `width`. */
export function layOutKey(frame: Frame, names: string[], width: number) {
  let [left, line] = [0, 0];
  return order.map((outcome) => {
    const room = entryWidth(frame, names[outcome]);
    if (left && left + room - frame.size * 0.8 > width) [left, line] = [0, line + 1];
    left += room;
    return { outcome, left: left - room, right: left - frame.size * 0.8, line };
  });
}

interface OutcomeKeyProps {
  frame: Frame;
  /** By `Outcome`. */
  names: string[];
  entries: ReturnType<typeof layOutKey>;
  x: number;
  y: number;
}

/** Says what the colours of a crowd or of a bar mean. */
export function OutcomeKey({ frame, names, entries, x, y }: OutcomeKeyProps) {
  const { size, palette } = frame;
  return entries.map(({ outcome, left, line }) => {
    const { colour, shape } = outcomeLooks[outcome];
    const middle = y + line * size * 1.3;
    return (
      <g key={outcome}>
        <path d={markPath(shape, size * 0.28, x + left + size * 0.3, middle)} fill={palette[colour]} />
        <Text
          frame={frame}
          x={x + left + size * 0.9}
          y={middle}
          scale={scale}
          tone={colour === 'personalized' || colour === 'popular' ? colour : 'muted'}
        >
          {names[outcome]}
        </Text>
      </g>
    );
  });
}
