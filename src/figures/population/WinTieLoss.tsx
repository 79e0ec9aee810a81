import { max } from 'd3';
import { Outcome, scoredIn, type OutcomeCounts } from '../../core/measures/outcomes';
import { Figure } from '../parts/Figure';
import type { Frame } from '../parts/look';
import { round, Text } from '../parts/Text';
import { textWidth } from '../parts/textWidth';
import { layOutKey, OutcomeKey } from './OutcomeKey';
import { outcomeLooks } from './outcomes';

interface WinTieLossProps {
  frame: Frame;
  rows: { label: string; counts: OutcomeCounts }[];
  /** By `Outcome`. */
  outcomeNames: string[];
}

export const stacked = [Outcome.personalized, Outcome.popular, Outcome.tie, Outcome.bothMissed];

/** For each measure, the shares of scored users for whom each list wins (Zhang et al. 2013, Figure 1). */
export function WinTieLoss({ frame, rows, outcomeNames }: WinTieLossProps) {
  const { width, height, size, palette } = frame;
  const left = (max(rows, ({ label }) => textWidth(label, size * 0.92)) ?? 0) + size;
  const key = layOutKey(frame, outcomeNames, width).filter(({ outcome }) => outcome !== Outcome.unscored);
  const head = size * (1.8 + 1.3 * key.at(-1)!.line);
  const [length, row] = [width - left, (height - head) / rows.length];
  const description = rows
    .map(({ label, counts }) => `${label}: ${stacked.map((outcome) => counts[outcome]).join(', ')}`)
    .join('; ');
  const counted = stacked.map((outcome) => outcomeNames[outcome]).join(', ');
  return (
    <Figure frame={frame} description={`Users counted as ${counted}. ${description}.`}>
      <OutcomeKey frame={frame} names={outcomeNames} entries={key} x={0} y={size * 0.7} />
      {rows.map(({ label, counts }, line) => {
        const top = head + line * row;
        const total = scoredIn(counts) || 1;
        let start = left;
        return (
          <g key={label}>
            <Text frame={frame} x={0} y={top + row * 0.4} tone="muted" scale={0.92}>
              {label}
            </Text>
            {stacked.map((outcome) => {
              const share = counts[outcome] / total;
              const [from, extent] = [start, share * length];
              start += extent;
              return (
                <g key={outcome}>
                  <rect
                    x={round(from)}
                    y={round(top)}
                    width={round(extent)}
                    height={round(row * 0.8)}
                    fill={palette[outcomeLooks[outcome].colour]}
                  />
                  {extent > size * 2.6 && (
                    <Text
                      frame={frame}
                      x={from + extent / 2}
                      y={top + row * 0.4}
                      anchor="middle"
                      scale={0.85}
                      tone={outcome === Outcome.bothMissed ? 'text' : 'background'}
                    >{`${Math.round(100 * share)} %`}</Text>
                  )}
                </g>
              );
            })}
          </g>
        );
      })}
    </Figure>
  );
}
