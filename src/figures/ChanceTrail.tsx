import { formatShare } from '../core/numbers';
import { layOut } from './parts/chart';
import type { Frame } from './parts/look';
import { Bar, Dot, Line, Note, Plot, Rule } from './parts/marks';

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
      format: formatShare,
      title: titled('Chance that the personalized list is better'),
    },
  );
  const tone = chance >= threshold ? 'personalized' : 'popular';
  return (
    <Plot
      chart={chart}
      description={`The chance that the personalized list is better, by number of answers. After ${answered} it is ${formatShare(chance)}; from ${formatShare(threshold)} the verdict is to personalize.`}
    >
      <Bar y={[threshold, 'top']} tone="personalized" opacity={0.09} />
      <Rule y={threshold} tone="personalized" dash="dashed" />
      <Note x="left" y="top" dx={0.5} dy={0.9} tone="personalized">
        Personalize
      </Note>
      <Line points={counts.map((count, k) => [count, chances[k]])} tone="text" weight={1.7} />
      <Dot x={answered} y={chance} tone={tone} radius={0.38} />
    </Plot>
  );
}
