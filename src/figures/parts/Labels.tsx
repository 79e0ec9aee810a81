import { adjusted, scoped } from './labelEdits';
import type { Frame } from './look';
import { gapBetween, labelScale, labelWidth, leadWidth, nearestOn, type PlacedLabel } from './placeLabels';
import { round, Text } from './Text';

interface LabelsProps {
  frame: Frame;
  labels: PlacedLabel[];
}

/** Placed labels, with a thin line to each one that is far from its point, or nearer to another. */
export function Labels({ frame, labels }: LabelsProps) {
  const { size, palette } = frame;
  const type = size * labelScale;
  return labels.map((label) => {
    const { key, x, y, tone, lead, twin, text, whole, bold, others, clearance = 0.4 } = label;
    const room = adjusted(frame, key, label.box);
    if (!room) return null;
    // A short rank may not fill the room that was kept for a long one.
    const width = labelWidth(label, type);
    const left = x > room.right ? room.right - width : room.left;
    const box = { ...room, left, right: left + width };
    const [end, length] = [nearestOn(box, label), gapBetween(box, label)];
    const inDoubt =
      length > (clearance + 0.7) * size || others.some((mark) => gapBetween(box, mark) < length);
    const along = (distance: number) =>
      `${round(x + ((end.x - x) * distance) / length)} ${round(y + ((end.y - y) * distance) / length)}`;
    const common = { frame, y: (box.top + box.bottom) / 2, scale: labelScale, halo: true };
    const afterLead = left + leadWidth(lead, type);
    return (
      <g key={key} data-label={scoped(frame, key)} data-text={whole}>
        {length > 0 && (label.leader || inDoubt) && (
          <path
            d={`M${along(Math.min(clearance * size, length / 2))}L${along(length - size * 0.1)}`}
            stroke={palette[tone]}
            strokeWidth={round(size / 14)}
            strokeOpacity={0.75}
          />
        )}
        {lead && (
          <Text {...common} x={left} tone={tone} bold>
            {lead}
          </Text>
        )}
        {twin && (
          <Text {...common} x={afterLead} tone={twin.tone} bold>
            {twin.lead}
          </Text>
        )}
        {text && (
          <Text
            {...common}
            x={afterLead + leadWidth(twin?.lead, type)}
            tone={lead ? 'text' : tone}
            bold={bold}
          >
            {text}
          </Text>
        )}
      </g>
    );
  });
}
