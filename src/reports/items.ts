import { greatest, sum } from 'd3';
import { sharesBy, type ItemFacet } from '../core/data/itemFacets';
import type { Exposure, Exposures } from '../engine/items/exposure';
import { labelOf } from '../engine/models/listIds';
import type { Study } from '../engine/study';
import { counted, formatCount, formatShare } from '../core/numbers';

/** A bin's share of the likes, and of the places in each model's lists. */
export interface BinShares {
  name: string;
  likes: number;
  places: number[];
}

const gapOf = ({ likes, places }: BinShares) => places[0] - likes;

/** Bins with no order of their own come from the one that the first model under-serves most. */
export function binShares(facet: ItemFacet, { likes, models }: Exposures): BinShares[] {
  const [liked, ...placed] = [likes, ...models.map(({ shown }) => shown)].map((counts) =>
    sharesBy(facet, counts),
  );
  const bins = facet.names.map((name, bin) => ({
    name,
    likes: liked[bin],
    places: placed.map((each) => each[bin]),
  }));
  return facet.ordered ? bins : bins.sort((a, b) => gapOf(a) - gapOf(b));
}

/** The lists that an item is in beyond its fair share. */
export const excessOf = ({ shown, fair }: Exposure, item: number): number => shown[item] - fair[item];

/** A gap of less than this share of all places is not worth a mention. */
const leastGap = 0.01;

/** What the first model shows and leaves out: a headline, and the particulars. */
export function describeExposure(study: Study, exposures: Exposures): { headline: string; details: string } {
  const { candidates, facets, models } = exposures;
  const [model] = models;
  const shown = sum(candidates, (item) => Number(model.shown[item] > 0));
  const named = facets.find(({ ordered }) => !ordered);
  const short = (named ? binShares(named, exposures) : [])
    .filter((bin) => gapOf(bin) < -leastGap)
    .slice(0, 2);
  const shortfalls = short.map(({ name, likes, places }, k) =>
    k
      ? `${name} (${formatShare(places[0])} for ${formatShare(likes)})`
      : `${name} (${formatShare(places[0])} of the places in lists, for ${formatShare(likes)} of the likes)`,
  );
  const top = greatest(candidates, (item) => excessOf(model, item));
  return {
    headline: `${labelOf(study, model.id)} recommends ${formatCount(shown)} of ${counted(candidates.length, 'item')}${shown < candidates.length ? `, and never the other ${formatCount(candidates.length - shown)}` : ''}.`,
    details: [
      short.length && `It under-serves ${shortfalls.join(' and ')}.`,
      top !== undefined &&
        excessOf(model, top) >= 1 &&
        `Most over-exposed is ${study.dataset.titles[top]}: in ${counted(model.shown[top], 'list')}, where its share of the likes would put it in ${formatCount(model.fair[top])}.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}
