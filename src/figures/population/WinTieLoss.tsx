import { max } from 'd3';
import { Figure } from '../parts/Figure';
import type { Frame } from '../parts/look';
import { round, Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import { Outcome, outcomeTones, scoredIn, type OutcomeCounts } from './outcomes';

export interface Contested {
  label: string;
  counts: OutcomeCounts;
}

const stacked = [Outcome.personalized, Outcome.tie, Outcome.popular];

/** For each measure, the shares of scored users for whom each list wins (Zhang et al. 2013, Figure 1). */
export function WinTieLoss({ frame, rows, won }: { frame: Frame; rows: Contested[]; won: string[] }) {
  const { width, height, size, palette } = frame;
  const left = (max(rows, ({ label }) => textWidth(label, size * 0.92)) ?? 0) + size;
  const [length, row] = [width - left, (height - size * 1.6) / rows.length];
  const description = rows
    .map(({ label, counts }) => `${label}: ${stacked.map((outcome) => counts[outcome]).join(', ')}`)
    .join('; ');
  const heading = (k: number) => fitText(won[k], length / 2, size * 0.92);
  return (
    <Figure frame={frame} description={`Users counted as ${won[0]}, tie, ${won[1]}. ${description}.`}>
      <Text frame={frame} x={left} y={size * 0.7} tone="personalized" scale={0.92}>
        {heading(0)}
      </Text>
      {length > size * 22 && (
        <Text frame={frame} x={left + length / 2} y={size * 0.7} tone="muted" anchor="middle" scale={0.92}>
          tie
        </Text>
      )}
      <Text frame={frame} x={width} y={size * 0.7} tone="popular" anchor="end" scale={0.92}>
        {heading(1)}
      </Text>
      {rows.map(({ label, counts }, line) => {
        const top = size * 1.6 + line * row;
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
              const tie = outcome === Outcome.tie;
              return (
                <g key={outcome}>
                  <rect
                    x={round(from)}
                    y={round(top)}
                    width={round(extent)}
                    height={round(row * 0.8)}
                    fill={tie ? palette.grid : palette[outcomeTones[outcome]]}
                  />
                  {extent > size * 2.6 && (
                    <Text
                      frame={frame}
                      x={from + extent / 2}
                      y={top + row * 0.4}
                      anchor="middle"
                      scale={0.85}
                      tone={tie ? 'text' : 'background'}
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
