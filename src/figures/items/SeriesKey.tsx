import { sum } from 'd3';
import type { Frame, Tone } from '../parts/look';
import { Mark } from '../parts/Mark';
import { Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';

export interface Named {
  name: string;
  tone: Tone;
}

/** A mark and a name for each series, in a line that ends at `right`. */
export function SeriesKey({
  frame,
  series,
  right,
  y,
}: {
  frame: Frame;
  series: Named[];
  right: number;
  y: number;
}) {
  const { size } = frame;
  const names = series.map(({ name }) => fitText(name, frame.width / 4, size * 0.92));
  const widths = names.map((name) => textWidth(name, size * 0.92) + size * 1.9);
  return series.map(({ tone }, k) => {
    const x = right - sum(widths.slice(k)) + size * 1.2;
    return (
      <g key={tone}>
        <Mark frame={frame} x={x} y={y} tone={tone} />
        <Text frame={frame} x={x + size * 0.6} y={y} tone={tone === 'faint' ? 'muted' : tone} scale={0.92}>
          {names[k]}
        </Text>
      </g>
    );
  });
}
