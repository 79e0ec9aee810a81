import { Axes } from './parts/Axes';
import { formatPercent, layOut } from './parts/chart';
import { Figure } from './parts/Figure';
import type { Frame } from './parts/look';
import { Mark } from './parts/Mark';
import { round, Text } from './parts/Text';
import { Curve } from './plane/Curves';

interface ChanceTrailProps {
  frame: Frame;
  /** Numbers of answers, and the chance after each. */
  counts: number[];
  chances: number[];
  threshold: number;
}

/** The chance that personalizing pays, answer by answer, against the line that it must cross. */
export function ChanceTrail({ frame, counts, chances, threshold }: ChanceTrailProps) {
  const [answered, chance] = [counts.at(-1)!, chances.at(-1)!];
  // On the page the figures above the plot name its axes.
  const titled = (title: string) => (frame.standalone ? title : undefined);
  const chart = layOut(
    frame,
    {
      domain: [counts[0], Math.max(20, 10 * Math.ceil((answered + 1) / 10))],
      format: String,
      title: titled('Answers'),
    },
    {
      domain: [0.5, 1],
      ticks: [0.5, threshold, 1],
      format: formatPercent,
      title: titled('Chance that the personalized list is better'),
    },
  );
  const { box, x, y } = chart;
  const points = counts.map((count, k) => ({ x: x(count), y: y(chances[k]) }));
  const tone = chance >= threshold ? 'personalized' : 'popular';
  return (
    <Figure
      frame={frame}
      description={`The chance that the personalized list is better, by number of answers. After ${answered} it is ${formatPercent(chance)}; from ${formatPercent(threshold)} the verdict is to personalize.`}
    >
      <rect
        x={round(box.left)}
        y={round(box.top)}
        width={round(box.right - box.left)}
        height={round(y(threshold) - box.top)}
        fill={frame.palette.personalized}
        opacity={0.09}
      />
      <Axes chart={chart} />
      <Curve
        frame={frame}
        along={[box.left, box.right].map((edge) => ({ x: edge, y: y(threshold) }))}
        tone="personalized"
        dash="dashed"
        weight={1}
      />
      <Text
        frame={frame}
        x={box.left + frame.size / 2}
        y={box.top + frame.size * 0.9}
        tone="personalized"
        scale={0.92}
      >
        Personalize
      </Text>
      <Curve frame={frame} along={points} tone="text" weight={1.7} />
      <Mark frame={frame} {...points.at(-1)!} tone={tone} radius={0.38} />
    </Figure>
  );
}
