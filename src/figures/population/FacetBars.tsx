import { max, sum } from 'd3';
import type { Facet } from '../../core/data/facets';
import { Outcome, scoredIn, type OutcomeCounts } from '../../core/measures/outcomes';
import { formatCount } from '../../core/numbers';
import type { Box } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Bar, Key, layOutRows, Note, Plot, stack, type Extent } from '../parts/marks';
import { textWidth } from '../parts/textWidth';
import { outcomeKey, outcomeLooks } from './outcomes';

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
  const { labels, ordered } = facet;
  const most = max(counts, (bin) => sum(bin)) || 1;
  const columns = ordered ? labels.length : columnsOf(facet);
  const margins = { top: frame.standalone ? headHeight : 0, bottom: ordered ? 1.5 : 0 };
  const chart = layOutRows(frame, { domain: [0, columns] }, Math.ceil(labels.length / columns), margins);
  const [width, wide] = [frame.width / frame.size, frame.width / frame.size / columns];
  const labelEvery = Math.ceil((Math.max(...labels.map((label) => textWidth(label, 0.85))) + 0.5) / wide);
  const scale = shares ? 'shares of scored users' : `longest bar: ${formatCount(most)}`;
  const description = labels.map((label, bin) => `${label}: ${sum(counts[bin])}`).join(', ');

  return (
    <Plot chart={chart} axes={false} description={`Users by ${facet.name}. ${description}.`}>
      {frame.standalone && (
        <>
          <Note
            x="start"
            y="top"
            dy={-4}
            scale={1}
            bold
            room={width - textWidth(scale, 0.92) - 1}
          >{`Users by ${facet.name.toLowerCase()}`}</Note>
          <Note x="end" y="top" dy={-4} anchor="end" tone="muted">
            {scale}
          </Note>
          <Key entries={outcomeKey(outcomeNames, width)} x="start" y="top" dy={-2.5} />
        </>
      )}
      {labels.map((label, bin) => {
        const [x, y, picked] = [bin % columns, Math.floor(bin / columns), chosen.includes(label)];
        const parts = stacked
          .slice(0, shares ? -1 : undefined)
          .map((outcome) => counts[bin][outcome] / (shares ? scoredIn(counts[bin]) || 1 : most));
        const extent = ([from, to]: number[]): Extent =>
          ordered
            ? { x: [x + 0.03, x + 0.97], y: [1 - from, 1 - to] }
            : { x: [x + from * (1 - 1 / wide), x + to * (1 - 1 / wide)], y: [y + 0.63, y + 0.84] };
        const text = { x, scale: 0.85, bold: picked, tone: picked ? 'text' : 'muted' } as const;
        const place = ordered ? ({ y: 'bottom', dx: 0.1, dy: 0.8 } as const) : { y, dy: 0.6, room: wide - 1 };
        const named = !ordered || (bin % labelEvery === 0 && bin + labelEvery <= labels.length);
        const few = shares && scoredIn(counts[bin]) < fewUsers;
        return (
          <g key={label}>
            <g opacity={chosen.length && !picked ? 0.25 : few ? 0.5 : undefined}>
              {stack(parts).map((part, k) => (
                <Bar key={k} {...extent(part)} tone={outcomeLooks[stacked[k]].colour} />
              ))}
            </g>
            <Note {...text} {...place}>
              {named ? label : ''}
            </Note>
          </g>
        );
      })}
    </Plot>
  );
}
