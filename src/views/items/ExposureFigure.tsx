import { useMemo } from 'react';
import { counted, formatCount } from '../../core/numbers';
import {
  distinctItems,
  ExposurePlot,
  layOutExposure,
  placeOfItem,
  type ExposureData,
} from '../../figures/items/ExposurePlot';
import type { Frame } from '../../figures/parts/look';
import { excessOf } from '../../reports/items';
import { PageFigure } from '../shared/figure/PageFigure';
import { Pickable } from '../shared/figure/pointer';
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

  function live(frame: Frame) {
    const chart = layOutExposure(frame, data);
    const marks = series.flatMap((_, k) => distinctItems(data, k, selected).map((item) => ({ item, k })));
    const placeOf = ({ item, k }: (typeof marks)[number]) => placeOfItem(chart, data, k, item);
    return (
      <Pickable
        frame={frame}
        count={marks.length}
        placeOf={(mark) => placeOf(marks[mark])}
        current={current < 0 ? [] : series.map((_, k) => placeOf({ item: current, k }))}
        tooltip={(mark) => tooltip(marks[mark].item, series[marks[mark].k].shown)}
        onPick={(mark) => choices.set({ item: itemIds[marks[mark].item] })}
      >
        <ExposurePlot frame={frame} data={data} />
      </Pickable>
    );
  }

  function tooltip(item: number, lists: Int32Array) {
    const alike = selected.filter((other) => likes[other] === likes[item] && lists[other] === lists[item]);
    return (
      <>
        <b>{titles[item]}</b> {alike.length > 1 && `and ${formatCount(alike.length - 1)} more`}
        <div className="aside">
          {counted(likes[item], 'like')}
          {series.map(({ name, tone, shown }) => (
            <div key={tone} className={tone}>
              {name}: {counted(shown[item], 'list')}
            </div>
          ))}
        </div>
      </>
    );
  }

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
      draw={(frame) => <ExposurePlot frame={frame} data={data} />}
      live={live}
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
