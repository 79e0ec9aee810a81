import type { Range } from '../parts/look';
import { pairs, sort } from 'd3';
import { useMemo } from 'react';
import { shortTitle } from '../../core/data/titles';
import { placesAt } from '../../core/plan/mixes';
import type { Candidate } from '../../core/plan/tracking';
import { formatShort, type Chart } from '../parts/chart';
import type { Frame } from '../parts/look';
import { Bar, layOutRows, Note, Plot, Rule } from '../parts/marks';
import { toneOf, type MixView } from './mixView';

/** In type sizes. */
const [rowHeight, bottom] = [1.45, 2];
/** Longer lists show their first places only. */
const mostPlaces = 10;

const placeCount = ({ mix }: MixView) =>
  Math.min(mostPlaces, mix.candidates.filter(({ popular }) => popular).length);

export const placesHeight = (view: MixView): number => placeCount(view) * rowHeight + bottom + 0.4;

export const layOutPlaces = (frame: Frame, view: MixView, domain: Range): Chart =>
  layOutRows(frame, { domain, log: true }, placeCount(view), { left: 0.5, right: 0.6, top: 0.4, bottom });

/** For each place, who holds it over which stretches of b. */
export function tenures({ mix }: MixView, [low, high]: Range) {
  const bounds = [low, ...sort(mix.handovers.map(({ b }) => b).filter((b) => b > low && b < high)), high];
  const rows: { holder: Candidate; from: number; to: number }[][] = [];
  for (const [from, to] of pairs(bounds)) {
    placesAt(mix, Math.sqrt(from * to)).forEach(({ holder }, place) => {
      const last = (rows[place] ??= []).at(-1);
      if (last?.holder === holder) last.to = to;
      else rows[place].push({ holder, from, to });
    });
  }
  return rows;
}

interface PlacesProps {
  frame: Frame;
  view: MixView;
  domain: Range;
  b: number;
  lit?: number;
}

/** Who holds each of the popular list's places, along the slider's range of b. */
export function PlacesAlongB({ frame, view, domain, b, lit }: PlacesProps) {
  const chart = useMemo(() => layOutPlaces(frame, view, domain), [frame, view, domain]);
  const rows = useMemo(() => tenures(view, domain).slice(0, mostPlaces), [view, domain]);
  const title = ({ item }: Candidate) => shortTitle(view.titles[item]);
  const said = rows.map(
    (row, place) =>
      `Place ${place + 1}: ${row.map(({ holder, from }) => `${title(holder)} from b = ${formatShort(from)}`).join(', ')}.`,
  );
  return (
    <Plot chart={chart} description={`Who holds each place along b. ${said.join(' ')}`}>
      {rows.flatMap((row, place) =>
        row.map(({ holder, from, to }) => {
          const room = (chart.x(to) - chart.x(from)) / frame.size - 0.8;
          return (
            <g key={`${place} ${from}`} data-item={holder.item}>
              <Bar x={[from, to]} y={[place + 0.06, place + 0.94]} tone="background" />
              <Bar
                x={[from * 1.008, to]}
                y={[place + 0.06, place + 0.94]}
                tone={toneOf(holder)}
                opacity={holder.item === lit ? 0.45 : 0.2}
              />
              {room > 2.5 && (
                <Note
                  x={holder.popular ? to : from}
                  y={place + 0.5}
                  dx={holder.popular ? -0.4 : 0.4}
                  anchor={holder.popular ? 'end' : undefined}
                  room={room}
                  scale={0.85}
                >
                  {title(holder)}
                </Note>
              )}
            </g>
          );
        }),
      )}
      <Rule x={Math.max(domain[0], Math.min(domain[1], b))} tone="text" weight={1.6} />
    </Plot>
  );
}
