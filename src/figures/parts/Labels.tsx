import type { Frame } from './look';
import { adjusted, labelScale, leadWidth, nearestOn, scoped, type PlacedLabel } from './placeLabels';
import { round, Text } from './Text';

interface LabelsProps {
  frame: Frame;
  labels: PlacedLabel[];
}

/** Placed labels, with a thin line to each one that had to go far from its point. */
export function Labels({ frame, labels }: LabelsProps) {
  const { size, palette } = frame;
  return labels.map((label) => {
    const { key, x, y, tone, lead, text, bold, clearance = 0.4 } = label;
    const box = adjusted(frame, key, label.box);
    if (!box) return null;
    const end = nearestOn(box, label);
    const length = Math.hypot(end.x - x, end.y - y);
    const along = (distance: number) =>
      `${round(x + ((end.x - x) * distance) / length)} ${round(y + ((end.y - y) * distance) / length)}`;
    const common = { frame, y: (box.top + box.bottom) / 2, scale: labelScale, halo: true };
    return (
      <g key={key} data-label={scoped(frame, key)}>
        {length > (clearance + 0.7) * size && (
          <path
            d={`M${along((clearance + 0.1) * size)}L${along(length - size * 0.15)}`}
            stroke={palette[tone]}
            strokeWidth={round(size / 15)}
            strokeOpacity={0.75}
          />
        )}
        {lead && (
          <Text {...common} x={box.left} tone={tone} bold>
            {lead}
          </Text>
        )}
        {text && (
          <Text
            {...common}
            x={box.left + leadWidth(label, size * labelScale)}
            tone={lead ? 'muted' : tone}
            bold={bold}
          >
            {text}
          </Text>
        )}
      </g>
    );
  });
}
