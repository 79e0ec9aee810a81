import { least } from 'd3';
import { useMemo, useState, type MouseEvent } from 'react';
import {
  distinctItems,
  ExposurePlot,
  layOutExposure,
  placeOfItem,
  type ExposureData,
} from '../../figures/items/ExposurePlot';
import type { Frame } from '../../figures/parts/look';
import { counted, formatCount } from '../../core/numbers';
import { excessOf } from '../../reports/items';
import { PageFigure } from '../shared/figure/PageFigure';
import { pointerPlace } from '../shared/figure/PlaneSurface';
import { Tooltip } from '../shared/figure/Tooltip';
import { choices } from './choices';
import type { ItemsProps } from './props';

const title = 'Each item’s likes, and how often it is recommended';

export function ExposureFigure(props: ItemsProps & { selected: Int32Array; current: number }) {
  const { study, exposures, series, source, selected, current } = props;
  const { likes, candidates } = exposures;
  const { titles, itemIds } = study.dataset;
  const data = useMemo((): ExposureData => {
    const excess = (item: number) => excessOf(series[0], item);
    const named = Array.from(selected.filter((item) => excess(item) >= 1)).sort(
      (a, b) => excess(b) - excess(a),
    );
    return { likes, series, candidates, selected, named: named.slice(0, 6), titles };
  }, [likes, series, candidates, selected, titles]);
  return (
    <PageFigure
      id="exposure"
      title={title}
      heading={
        <p className="aside">
          A mark is an item; click one to open it. Above the dashed line, it is in more lists than its share
          of the likes.
        </p>
      }
      caption={`${title}. On the dashed line, places in lists are in proportion to likes. ${source}`}
      draw={(frame) => <ExposurePlot chart={layOutExposure(frame, data)} data={data} />}
      live={(frame) => <LivePlot frame={frame} data={data} current={current} itemIds={itemIds} />}
      data={() => ({
        columns: ['Item', 'Likes', ...series.map(({ name }) => `${name} lists`)],
        rows: Array.from(selected, (item) => [
          titles[item],
          likes[item],
          ...series.map(({ shown }) => shown[item]),
        ]),
      })}
    />
  );
}

interface LivePlotProps {
  frame: Frame;
  data: ExposureData;
  current: number;
  itemIds: string[];
}

function LivePlot({ frame, data, current, itemIds }: LivePlotProps) {
  const { likes, series, selected, titles } = data;
  const chart = useMemo(() => layOutExposure(frame, data), [frame, data]);
  const marks = useMemo(
    () =>
      data.series.flatMap((_, k) =>
        distinctItems(data, k, data.selected).map((item) => ({
          item,
          k,
          ...placeOfItem(chart, data, k, item),
        })),
      ),
    [chart, data],
  );
  const [last, setPointed] = useState<(typeof marks)[number]>();
  const pointed = last && marks.includes(last) ? last : undefined;
  function nearest(event: MouseEvent) {
    const { x, y } = pointerPlace(event, event.currentTarget);
    const distance = (mark: (typeof marks)[number]) => Math.hypot(mark.x - x, mark.y - y);
    const mark = least(marks, distance);
    return mark && distance(mark) < frame.size ? mark : undefined;
  }
  function open(event: MouseEvent) {
    const mark = nearest(event);
    if (mark) choices.set({ item: itemIds[mark.item] });
  }
  const alike = ({ item, k }: (typeof marks)[number]) =>
    selected.filter(
      (other) => likes[other] === likes[item] && series[k].shown[other] === series[k].shown[item],
    ).length - 1;
  const others = pointed ? alike(pointed) : 0;
  const rings = [
    ...series.flatMap((_, k) => (current < 0 ? [] : placeOfItem(chart, data, k, current))),
    ...(pointed ? [pointed] : []),
  ];
  return (
    <div
      style={{ cursor: pointed && 'pointer' }}
      onPointerMove={(event) => setPointed(nearest(event))}
      onPointerLeave={() => setPointed(undefined)}
      onClick={open}
    >
      <ExposurePlot chart={chart} data={data} />
      {rings.map(({ x, y }, k) => (
        <span key={k} className="ring" style={{ translate: `${x}px ${y}px` }} />
      ))}
      {pointed && (
        <Tooltip frame={frame} at={pointed}>
          <b>{titles[pointed.item]}</b> {others > 0 && `and ${formatCount(others)} more`}
          <div className="aside">
            {counted(likes[pointed.item], 'like')}
            {series.map(({ name, tone, shown }) => (
              <div key={tone} className={tone}>
                {name}: {counted(shown[pointed.item], 'list')}
              </div>
            ))}
          </div>
        </Tooltip>
      )}
    </div>
  );
}
