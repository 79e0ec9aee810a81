import { useMemo, useRef } from 'react';
import type { ItemFacet } from '../../core/data/itemFacets';
import { ShareBars, shareBarsHeight, shareRows } from '../../figures/items/ShareBars';
import type { Frame } from '../../figures/parts/look';
import { binShares } from '../../reports/items';
import { PageFigure } from '../shared/figure/PageFigure';
import { choices } from './choices';
import type { ItemsProps } from './props';

const notes: Record<string, string> = {
  'Head or tail': 'the head holds at least half of the likes',
  Age: 'since the item’s first event',
};

/** Shares of likes and of places that filter the view: a click adds or drops a bin, and a drag chooses a run. */
export function FacetShares({ exposures, series, source, facet }: ItemsProps & { facet: ItemFacet }) {
  const { name } = facet;
  const { bins: filters = {} } = choices.use();
  const chosen = filters[name] ?? [];
  const choose = (next: string[]) => choices.set({ bins: { ...filters, [name]: next } });
  const bins = useMemo(() => binShares(facet, exposures), [facet, exposures]);
  const pressed = useRef<number>(undefined);
  const title = `Likes and recommendations by ${name.toLowerCase()}`;
  const draw = (frame: Frame) => (
    <ShareBars frame={frame} name={name} bins={bins} series={series} chosen={chosen} />
  );
  function extendTo(row: number) {
    const from = pressed.current;
    if (from !== undefined)
      choose(bins.slice(Math.min(from, row), Math.max(from, row) + 1).map((bin) => bin.name));
  }
  const live = (frame: Frame) => (
    <div className="bins" onPointerLeave={() => (pressed.current = undefined)}>
      {draw(frame)}
      {bins.map(({ name: bin }, row) => (
        <button
          key={bin}
          type="button"
          aria-label={`${name}: ${bin}`}
          aria-pressed={chosen.includes(bin)}
          style={shareRows(frame, bins.length)(row)}
          onPointerDown={() => (pressed.current = row)}
          onPointerEnter={({ buttons, pointerType }) => buttons && pointerType !== 'touch' && extendTo(row)}
          onClick={() =>
            choose(chosen.includes(bin) ? chosen.filter((other) => other !== bin) : [...chosen, bin])
          }
        />
      ))}
    </div>
  );
  return (
    <PageFigure
      id={`items-by-${name.toLowerCase().replaceAll(' ', '-')}`}
      title={title}
      heading={
        <h3>
          {name}{' '}
          <span className="aside">
            {facet.ordered ? notes[name] : `most under-served by ${series[0].name} first`}
          </span>
        </h3>
      }
      height={shareBarsHeight(bins.length)}
      caption={`${title}. Bars are shares of the likes, and marks of the places in lists. ${source}`}
      draw={draw}
      live={live}
      data={() => ({
        columns: [name, 'Share of likes', ...series.map((model) => `Share of ${model.name}’s places`)],
        rows: bins.map((bin) => [bin.name, bin.likes, ...bin.places]),
      })}
    />
  );
}
