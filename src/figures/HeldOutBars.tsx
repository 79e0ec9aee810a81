import { sides, type Side } from '../core/portfolio/switch';
import type { HeldOutResult } from './cases/casePanel';
import type { Frame } from './parts/look';
import { Bars, Dot, layOutRows, Note, Plot, type Extent } from './parts/marks';

interface HeldOutBarsProps {
  frame: Frame;
  results: HeldOutResult[];
  /** Heads the rows, where nothing beside the figure says which list is which. */
  names?: Record<Side, string>;
}

/** For each measure, what the two lists scored on the held-out data, from 0 to 1. */
export function HeldOutBars({ frame, results, names }: HeldOutBarsProps) {
  const left = names ? 6.6 : 0;
  const chart = layOutRows(frame, { domain: [0, results.length] }, 2, { left, top: 1.4, right: -1 });
  // A column's width in type sizes, which holds a mark, a bar and a number.
  const column = (frame.width / frame.size - left + 1) / results.length;
  const along = (k: number, share: number) => k + (1.1 + share * Math.max(0, column - 4.7)) / column;
  const said = results.map(
    (result) => `${result.measure}: ${sides.map((side) => `${side} ${result[side].toFixed(2)}`).join(', ')}`,
  );
  return (
    <Plot chart={chart} axes={false} description={`Held-out results. ${said.join('. ')}.`}>
      {results.map(({ measure }, k) => (
        <Note key={measure} x={k} y="top" dy={-0.8} tone="muted" room={column - 0.5}>
          {measure}
        </Note>
      ))}
      {sides.map((side, line) => {
        const y = line + 0.5;
        const bars = (share: (result: HeldOutResult) => number) =>
          results.map((result, k): Extent => ({
            x: [along(k, 0), along(k, share(result))],
            y: [y - 0.23, y + 0.23],
          }));
        return (
          <g key={side}>
            {names && (
              <Note x="start" y={y} tone={side} bold room={left - 0.3}>
                {names[side]}
              </Note>
            )}
            <Bars bars={bars(() => 1)} tone="grid" />
            <Bars bars={bars((result) => result[side])} tone={side} />
            {results.map((result, k) => (
              <g key={result.measure}>
                <Dot x={k} dx={0.4} y={y} tone={side} radius={0.3} />
                <Note x={along(k, 1)} dx={0.4} y={y}>
                  {result[side].toFixed(2)}
                </Note>
              </g>
            ))}
          </g>
        );
      })}
    </Plot>
  );
}
