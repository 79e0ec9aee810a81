import { format, max, range, sum } from 'd3';
import { memo } from 'react';
import { shortTitle } from '../../core/data/titles';
import { formatCount } from '../../core/numbers';
import { contains, layOut, type Chart } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Labels } from '../parts/Labels';
import type { Frame } from '../parts/look';
import { markPath, shapeOf } from '../parts/Mark';
import { Inside, Key, Note, Plot } from '../parts/marks';
import { boxAround, placeLabels, type Label, type Point } from '../parts/placeLabels';
import { keyInLine, type Named } from './ShareBars';

/** All counts are by the dataset's index of an item. */
export interface ExposureData {
  likes: Int32Array;
  series: (Named & { shown: Int32Array })[];
  candidates: Int32Array;
  /** The other candidates are only context. */
  selected: Int32Array;
  /** Those that get their titles. */
  named: number[];
  titles: string[];
}

/** Where a count of 0 stands on a logarithmic axis. */
const none = 0.33;

function countAxis(most: number, zero: string, title: string, room: number) {
  const decades = Math.log10(Math.max(10, most));
  const leads = room > decades * 9 ? [1, 2, 5] : [1];
  const ticks = range(decades + 1).flatMap((power) => leads.map((lead) => lead * 10 ** power));
  return {
    title,
    log: true,
    domain: [none / 1.45, Math.max(10, most) * 1.8] as [number, number],
    ticks: [none, ...ticks],
    format: (tick: number) => (tick === none ? zero : format(',d')(tick)),
  };
}

export function layOutExposure(frame: Frame, { likes, series }: ExposureData): Chart {
  const { width, height, size } = frame;
  return layOut(
    frame,
    countAxis(max(likes) ?? 0, '0', 'Likes in the training data', width / size / 1.5),
    countAxis(max(series, ({ shown }) => max(shown)) ?? 0, 'never', 'Lists that it is in', height / size),
  );
}

/** Two series' rows of items that are never shown lie side by side. */
export function placeOfItem(
  { frame, x, y }: Chart,
  { likes, series }: ExposureData,
  k: number,
  item: number,
): Point {
  const shown = series[k].shown[item];
  const aside = shown ? 0 : (k - (series.length - 1) / 2) * frame.size * 0.6;
  return { x: x(likes[item] || none), y: y(shown || none) + aside };
}

/** One of the items at each pair of counts. However long the catalogue, those pairs are few. */
export function distinctItems({ likes, series }: ExposureData, k: number, items: Int32Array): number[] {
  const seen = new Map<number, number>();
  for (const item of items) seen.set(series[k].shown[item] * 2 ** 26 + likes[item], item);
  return [...seen.values()];
}

/** Each item's popularity against how often it is recommended. */
export const ExposurePlot = memo(function ExposurePlot(props: { frame: Frame; data: ExposureData }) {
  const { frame, data } = props;
  const chart = layOutExposure(frame, data);
  const { box, x, y } = chart;
  const { size, palette } = frame;
  const { likes, series, candidates, selected, named, titles } = data;
  const distinct = series.map((_, k) => distinctItems(data, k, selected));
  function dots(k: number, items: number[], radius: number, colour: string, opacity: number) {
    const places = items.map((item) => placeOfItem(chart, data, k, item));
    const path = places.map((at) => markPath(shapeOf(series[k].tone), radius * size, at.x, at.y)).join('');
    return <path key={k} d={path} fill={colour} fillOpacity={opacity} />;
  }
  const never = series.map(({ shown }) => sum(selected, (item) => Number(!shown[item])));
  const counts = series.map(({ name }, k) => `${name} never shows ${format(',d')(never[k])}`);

  const rate = sum(series[0].shown) / (sum(likes) || 1);
  const diagonal = range(0, 1.001, 0.025)
    .map((share) => x.invert(box.right - share * (box.right - box.left)))
    .filter((liked) => liked >= 1 && liked * rate >= 0.8)
    .map((liked) => ({ x: x(liked), y: y(liked * rate) }))
    .filter((at) => contains(box, at.x, at.y));
  const marks = series.flatMap((_, k) =>
    distinct[k]
      .toSorted((a, b) => series[k].shown[b] - series[k].shown[a])
      .slice(0, 80)
      .map((item) => placeOfItem(chart, data, k, item)),
  );
  const labels: Label[] = [
    ...named.slice(0, Math.floor(frame.width / size / 14)).map((item): Label => ({
      key: `item ${titles[item]}`,
      text: shortTitle(titles[item]),
      tone: 'text',
      firstWidth: 14,
      essential: true,
      leader: true,
      ...placeOfItem(chart, data, 0, item),
    })),
    ...diagonal
      .slice(0, 1)
      .map((at): Label => ({ key: 'fair', text: 'fair share', tone: 'muted', anchors: diagonal, ...at })),
  ].filter((at) => contains(box, at.x, at.y));

  const obstacles = marks.map((at) => boxAround(at, size * 0.25));
  const description = `Items by their likes and by the lists that they are in. Of ${formatCount(selected.length)}, ${counts.join(' and ')}.`;
  return (
    <Plot chart={chart} description={description}>
      <Inside>
        {selected.length < candidates.length &&
          series.map((_, k) => dots(k, distinctItems(data, k, candidates), 0.16, palette.faint, 0.5))}
        <Curve frame={frame} along={diagonal} tone="muted" dash="dashed" weight={1.3} />
        {series.map(({ tone }, k) => dots(k, distinct[k], 0.23, palette[tone], 0.7)).reverse()}
        <Note x="left" y={none} dx={0.5} dy={-1.2} tone="muted" room={(box.right - box.left) / size - 1} halo>
          {counts.join('; ')}
        </Note>
      </Inside>
      <Labels
        frame={frame}
        labels={placeLabels(frame, labels, { bounds: box, obstacles, lines: diagonal })}
      />
      <Key entries={keyInLine(series, frame.width / size)} x="right" y="top" dy={-1.4} anchor="end" />
    </Plot>
  );
});
