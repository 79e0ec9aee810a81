import { useMemo } from 'react';
import type { ItemFacet } from '../../core/data/itemFacets';
import { ShareBars, shareBarsHeight, shareRow } from '../../figures/items/ShareBars';
import type { Frame } from '../../figures/parts/look';
import { binShares } from '../../reports/items';
import { PageFigure } from '../shared/figure/PageFigure';
import { Bins } from '../shared/figure/pointer';
import { choices } from './choices';
import type { ItemsProps } from './props';

const notes: Record<string, string> = {
  'Head or tail': 'the head holds at least half of the likes',
  Age: 'since the item’s first event',
};

/** Shares of likes and of places that filter the view. */
export function FacetShares({ exposures, series, source, facet }: ItemsProps & { facet: ItemFacet }) {
  const { name } = facet;
  const { bins: filters = {} } = choices.use();
  const chosen = filters[name] ?? [];
  const choose = (next: string[]) => choices.set({ bins: { ...filters, [name]: next } });
  const bins = useMemo(() => binShares(facet, exposures), [facet, exposures]);
  const title = `Likes and recommendations by ${name.toLowerCase()}`;
  const draw = (frame: Frame) => (
    <ShareBars frame={frame} name={name} bins={bins} series={series} chosen={chosen} />
  );
  const rowsIn = (frame: Frame) =>
    bins.map(({ name: label }, row) => ({ label, said: `${name}: ${label}`, box: shareRow(frame, row) }));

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
      live={(frame) => (
        <Bins bins={rowsIn(frame)} chosen={chosen} onChoose={choose}>
          {draw(frame)}
        </Bins>
      )}
      data={() => ({
        columns: [name, 'Share of likes', ...series.map((model) => `Share of ${model.name}’s places`)],
        rows: bins.map((bin) => [bin.name, bin.likes, ...bin.places]),
      })}
    />
  );
}
