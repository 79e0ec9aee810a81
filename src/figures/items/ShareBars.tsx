import { max } from 'd3';
import { formatShare } from '../../core/numbers';
import type { Box } from '../parts/chart';
import type { Frame, Tone } from '../parts/look';
import { Bar, Dot, Key, layOutKey, layOutRows, Note, Plot } from '../parts/marks';
import { fitText, textWidth } from '../parts/textWidth';

export interface Named {
  name: string;
  tone: Tone;
}

/** A key of one line, whatever the names' length. */
export const keyInLine = (series: Named[], width: number) =>
  layOutKey(
    series.map((each) => ({ ...each, name: fitText(each.name, width / 4, 0.92) })),
    Infinity,
  );

/** In type sizes. The head holds the key. */
const [head, usualRow] = [1.7, 1.85];

export const shareBarsHeight = (bins: number): number => head + bins * usualRow;

/** The room of a bin's row on the page. */
export function shareRow({ width, size }: Frame, bin: number): Box {
  const [top, bottom] = [bin, bin + 1].map((rows) => shareBarsHeight(rows) * size);
  return { left: -4, right: width + 4, top, bottom };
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
  const width = frame.width / frame.size;
  const key: Named[] = [{ name: 'likes', tone: 'faint' }, ...series];
  const column = 3.4;
  const left = Math.min(width * 0.36, 1 + Math.max(0, ...bins.map((bin) => textWidth(bin.name, 0.92, true))));
  const most = max(bins, ({ likes, places }) => Math.max(likes, ...places)) || 1;
  const chart = layOutRows(frame, { domain: [0, most] }, bins.length, {
    left,
    top: head,
    right: key.length * column + 0.6,
  });
  const said = bins.map(
    (bin) =>
      `${bin.name}: ${[bin.likes, ...bin.places].map((share, k) => `${key[k].name} ${formatShare(share)}`).join(', ')}`,
  );

  return (
    <Plot chart={chart} axes={false} description={`Shares by ${name.toLowerCase()}. ${said.join('; ')}.`}>
      {frame.standalone && (
        <Note x="start" y="top" dy={-1} scale={1} bold>
          {name}
        </Note>
      )}
      <Key entries={keyInLine(key, width)} x="end" y="top" dy={-1} anchor="end" />
      {bins.map((bin, row) => {
        const [y, picked] = [row + 0.5, chosen.includes(bin.name)];
        const passed = chosen.length > 0 && !picked;
        return (
          <g key={bin.name}>
            <Note x="start" y={y} bold={picked} tone={passed ? 'muted' : 'text'} room={left - 0.5}>
              {bin.name}
            </Note>
            <g opacity={passed ? 0.35 : undefined}>
              <Bar x={[0, bin.likes]} y={[y - 0.22, y + 0.22]} tone="faint" opacity={0.6} />
              {series.map(({ tone }, k) => <Dot key={tone} x={bin.places[k]} y={y} tone={tone} />).reverse()}
            </g>
            {[bin.likes, ...bin.places].map((share, k) => (
              <Note
                key={k}
                x="end"
                dx={-0.1 - (series.length - k) * column}
                y={y}
                anchor="end"
                tone={k ? key[k].tone : 'muted'}
              >
                {formatShare(share)}
              </Note>
            ))}
          </g>
        );
      })}
    </Plot>
  );
}
