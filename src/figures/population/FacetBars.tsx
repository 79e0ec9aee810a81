import { max, sum } from 'd3';
import type { Facet } from '../../core/data/facets';
import { Outcome, scoredIn, type OutcomeCounts } from '../../core/measures/outcomes';
import type { Box } from '../parts/chart';
import { Figure } from '../parts/Figure';
import type { Frame } from '../parts/look';
import { round, Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import { layOutKey, OutcomeKey } from './OutcomeKey';
import { outcomeLooks } from './outcomes';

/** Shares of fewer users than this say little, and are drawn paler. */
const fewUsers = 10;

const stacked = [Outcome.popular, Outcome.personalized, Outcome.tie, Outcome.bothMissed, Outcome.unscored];

const columnsOf = ({ labels }: Facet) => (labels.length > 4 ? 3 : 2);

/** In type sizes. */
export const facetHeight = (facet: Facet): number =>
  facet.ordered ? 5.4 : 1.9 * Math.ceil(facet.labels.length / columnsOf(facet));

/** In a file, a title and a key stand above the bars. */
const headHeight = 4.7;

export const facetHeightInFile = (facet: Facet): number =>
  headHeight + (facet.ordered ? 12 : facetHeight(facet));

/** The room of each bin: columns side by side along a number line, or cells in a grid. */
export function binBoxes({ width, height, size, standalone }: Frame, facet: Facet): Box[] {
  const head = standalone ? headHeight * size : 0;
  const columns = facet.ordered ? facet.labels.length : columnsOf(facet);
  const [wide, tall] = [width / columns, (height - head) / Math.ceil(facet.labels.length / columns)];
  return facet.labels.map((_, bin) => {
    const [left, top] = [(bin % columns) * wide, head + Math.floor(bin / columns) * tall];
    return { left, top, right: left + wide, bottom: top + tall };
  });
}

interface FacetBarsProps {
  frame: Frame;
  facet: Facet;
  counts: OutcomeCounts[];
  /** The labels of the chosen bins; with none, all count. */
  chosen: string[];
  /** By `Outcome`. */
  outcomeNames: string[];
  /** Shares of each bin's scored users, in place of counts. */
  shares?: boolean;
}

/** A histogram of users whose bars show which list won. */
export function FacetBars({ frame, facet, counts, chosen, outcomeNames, shares }: FacetBarsProps) {
  const { size, palette } = frame;
  const most = max(counts, (bin) => sum(bin)) || 1;
  const boxes = binBoxes(frame, facet);
  const wide = boxes[0].right - boxes[0].left;
  const labelEvery = Math.ceil(
    ((max(facet.labels, (label) => textWidth(label, size * 0.85)) ?? 0) + size / 2) / wide,
  );
  const scale = shares ? 'shares of scored users' : `longest bar: ${most.toLocaleString('en')}`;
  const description = facet.labels.map((label, bin) => `${label}: ${sum(counts[bin])}`).join(', ');
  return (
    <Figure frame={frame} description={`Users by ${facet.name}. ${description}.`}>
      {frame.standalone && (
        <>
          <Text frame={frame} x={0} y={size * 0.7} bold>
            {fitText(
              `Users by ${facet.name.toLowerCase()}`,
              frame.width - textWidth(scale, size * 0.92) - size,
              size * 1.06,
            )}
          </Text>
          <Text frame={frame} x={frame.width} y={size * 0.7} anchor="end" tone="muted" scale={0.92}>
            {scale}
          </Text>
          <OutcomeKey
            frame={frame}
            names={outcomeNames}
            entries={layOutKey(frame, outcomeNames, frame.width)}
            x={0}
            y={size * 2.2}
          />
        </>
      )}
      {boxes.map(({ left, top, bottom }, bin) => {
        const label = facet.labels[bin];
        const active = !chosen.length || chosen.includes(label);
        const length = facet.ordered ? bottom - top - size * 1.5 : wide - size;
        let start = 0;
        const bars = stacked.map((outcome) => {
          if (shares && outcome === Outcome.unscored) return null;
          const extent = (length * counts[bin][outcome]) / (shares ? scoredIn(counts[bin]) || 1 : most);
          const [x, y, width, height] = (
            facet.ordered
              ? [left + 1, top + length - start - extent, wide - 2, extent]
              : [left + start, top + size * 1.2, extent, size * 0.4]
          ).map(round);
          start += extent;
          const fill = palette[outcomeLooks[outcome].colour];
          return extent > 0 && <rect key={outcome} x={x} y={y} width={width} height={height} fill={fill} />;
        });
        const text = {
          frame,
          scale: 0.85,
          bold: chosen.includes(label),
          tone: chosen.includes(label) ? ('text' as const) : ('muted' as const),
        };
        return (
          <g key={label}>
            <g opacity={!active ? 0.25 : shares && scoredIn(counts[bin]) < fewUsers ? 0.5 : undefined}>
              {bars}
            </g>
            {!facet.ordered && (
              <Text {...text} x={left} y={top + size * 0.6}>
                {fitText(label, length, size * 0.85)}
              </Text>
            )}
            {facet.ordered && bin % labelEvery === 0 && bin + labelEvery <= boxes.length && (
              <Text {...text} x={left + 1} y={bottom - size * 0.7}>
                {label}
              </Text>
            )}
          </g>
        );
      })}
    </Figure>
  );
}
