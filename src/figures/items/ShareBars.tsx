import { max } from 'd3';
import { Figure } from '../parts/Figure';
import type { Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { round, Text } from '../parts/Text';
import { fitText, textWidth } from '../parts/textWidth';
import { SeriesKey, type Named } from './SeriesKey';
import { formatPercent } from '../parts/chart';

/** In type sizes. The head holds the key. */
const [head, usualRow] = [1.7, 1.85];

export const shareBarsHeight = (bins: number): number => head + bins * usualRow;

/** The top and the height of each bin's row. */
export function shareRows(
  { height, size }: Frame,
  bins: number,
): (bin: number) => { top: number; height: number } {
  const row = (height - head * size) / bins;
  return (bin) => ({ top: head * size + bin * row, height: row });
}

interface ShareBarsProps {
  frame: Frame;
  name: string;
  /** Each bin's share of the likes, and of each series' places. */
  bins: { name: string; likes: number; places: number[] }[];
  series: Named[];
  /** With none, all count. */
  chosen?: string[];
}

/** What is liked, as bars, against what is recommended, as marks. The numbers follow in the order of the key. */
export function ShareBars({ frame, name, bins, series, chosen = [] }: ShareBarsProps) {
  const { width, size, palette } = frame;
  const key: Named[] = [{ name: 'likes', tone: 'faint' }, ...series];
  const column = size * 3.4;
  const left = Math.min(
    width * 0.36,
    (max(bins, (bin) => textWidth(bin.name, size * 0.92, true)) ?? 0) + size,
  );
  const length = width - left - key.length * column - size * 0.6;
  const most = max(bins, ({ likes, places }) => Math.max(likes, ...places)) || 1;
  const rowOf = shareRows(frame, bins.length);
  const description = bins.map(
    (bin) =>
      `${bin.name}: ${[bin.likes, ...bin.places].map((share, k) => `${key[k].name} ${formatPercent(share)}`).join(', ')}`,
  );
  return (
    <Figure frame={frame} description={`Shares by ${name.toLowerCase()}. ${description.join('; ')}.`}>
      {frame.standalone && (
        <Text frame={frame} x={0} y={size * 0.7} bold>
          {name}
        </Text>
      )}
      <SeriesKey frame={frame} series={key} right={width - 1} y={size * 0.7} />
      {bins.map((bin, row) => {
        const y = rowOf(row).top + rowOf(row).height / 2;
        const picked = chosen.includes(bin.name);
        const text = { frame, y, scale: 0.92 };
        return (
          <g key={bin.name}>
            <Text {...text} x={0} bold={picked} tone={chosen.length && !picked ? 'muted' : 'text'}>
              {fitText(bin.name, left - size / 2, size * 0.92, picked)}
            </Text>
            <g opacity={chosen.length && !picked ? 0.35 : undefined}>
              <rect
                x={round(left)}
                y={round(y - size * 0.4)}
                width={round((length * bin.likes) / most)}
                height={round(size * 0.8)}
                fill={palette.faint}
                fillOpacity={0.6}
              />
              {series
                .map(({ tone }, k) => (
                  <Mark
                    key={tone}
                    frame={frame}
                    x={left + (length * bin.places[k]) / most}
                    y={y}
                    tone={tone}
                  />
                ))
                .reverse()}
            </g>
            {[bin.likes, ...bin.places].map((share, k) => (
              <Text
                key={k}
                {...text}
                x={width - 1 - (series.length - k) * column}
                anchor="end"
                tone={k ? key[k].tone : 'muted'}
              >
                {formatPercent(share)}
              </Text>
            ))}
          </g>
        );
      })}
    </Figure>
  );
}
