import { Outcome, scoredIn, type OutcomeCounts } from '../../core/measures/outcomes';
import { formatShare } from '../../core/numbers';
import type { Frame } from '../parts/look';
import { Bar, Key, layOutRows, Note, Plot, stack } from '../parts/marks';
import { textWidth } from '../parts/textWidth';
import { outcomeKey, outcomeLooks } from './outcomes';

export interface WinTieLossProps {
  frame: Frame;
  rows: { label: string; counts: OutcomeCounts }[];
  /** By `Outcome`. */
  outcomeNames: string[];
}

export const stacked = [Outcome.personalized, Outcome.popular, Outcome.tie, Outcome.bothMissed];

/** For each row, the shares of its scored users for whom each list wins (Zhang et al. 2013, Figure 1). */
export function WinTieLoss({ frame, rows, outcomeNames }: WinTieLossProps) {
  const key = outcomeKey(outcomeNames, frame.width / frame.size, stacked.length);
  const left = 1 + Math.max(0, ...rows.map(({ label }) => textWidth(label, 0.92)));
  const chart = layOutRows(frame, { domain: [0, 1] }, rows.length, {
    left,
    top: 1.8 + 1.3 * key.at(-1)!.line,
  });
  const said = rows.map(
    ({ label, counts }) => `${label}: ${stacked.map((outcome) => counts[outcome]).join(', ')}`,
  );
  return (
    <Plot
      chart={chart}
      axes={false}
      description={`Users counted as ${stacked.map((outcome) => outcomeNames[outcome]).join(', ')}. ${said.join('; ')}.`}
    >
      <Key entries={key} x="start" y="top" dy={-1.1 - 1.3 * key.at(-1)!.line} />
      {rows.map(({ label, counts }, line) => (
        <g key={label}>
          <Note x="start" y={line + 0.4} tone="muted">
            {label}
          </Note>
          {stack(stacked.map((outcome) => counts[outcome] / (scoredIn(counts) || 1))).map(([from, to], k) => (
            <g key={k}>
              <Bar x={[from, to]} y={[line, line + 0.8]} tone={outcomeLooks[stacked[k]].colour} />
              {chart.x(to) - chart.x(from) > frame.size * 2.6 && (
                <Note
                  x={(from + to) / 2}
                  y={line + 0.4}
                  anchor="middle"
                  scale={0.85}
                  tone={stacked[k] === Outcome.bothMissed ? 'text' : 'background'}
                >
                  {formatShare(to - from)}
                </Note>
              )}
            </g>
          ))}
        </g>
      ))}
    </Plot>
  );
}
