import { format } from 'd3';
import type { Units } from '../../core/estimators/estimator';
import type { UserPortfolios } from '../../core/policies/userCase';
import { risk, type Moments } from '../../core/portfolio/moments';
import { optimumAt, rankingAt, weightsAt } from '../../core/portfolio/path';
import type { Portfolio } from '../../core/portfolio/portfolio';
import { sides, type Side } from '../../core/portfolio/switch';
import { formatShort } from '../parts/chart';
import type { Tone } from '../parts/look';
import { itemMoments, type PlottedList } from './lists';

const itemKey = (tone: Tone, item: number): string => `${tone} ${item}`;

export const plotted = (portfolio: Portfolio, name: string, tone: Tone, titles: string[]): PlottedList => ({
  ...portfolio,
  name,
  tone,
  items: Array.from(portfolio.items, (item) => ({ key: itemKey(tone, item), title: titles[item] })),
});

export const plottedLists = (
  userPortfolios: UserPortfolios,
  names: Record<Side, string>,
  titles: string[],
): PlottedList[] => sides.map((side) => plotted(userPortfolios[side], names[side], side, titles));

/** At most six characters, though weights grow without bound as b falls. */
export const formatWeight = (weight: number): string =>
  format(Math.abs(weight) < 9.995 ? '.2f' : Math.abs(weight) < 9999 ? '.0f' : '.0e')(weight).replace('+', '');

/** A risk plot's numbers, in the units of its axes: each list's items by rank, then its optimum. */
export function plottedNumbers(lists: PlottedList[], b: number, { offset, factor }: Units) {
  const rows = lists.flatMap((list) => {
    const [weights, moments] = [weightsAt(list.path, b), itemMoments(list)];
    const row = (title: string, at: Moments, weight: number) => [
      list.name,
      title,
      offset + factor * at.mean,
      factor * risk(at),
      weight,
    ];
    const items = rankingAt(list.path, b).map((k) => row(list.items[k].title, moments[k], weights[k]));
    return [...items, row('Optimum', optimumAt(list.path, b), 1)];
  });
  return { columns: ['List', 'Item', 'Reward μ', 'Risk σ', 'Weight'], rows };
}

export const describeMoments = (moments: Moments, { offset, factor }: Units): string =>
  `μ ${formatShort(offset + factor * moments.mean)}, σ ${formatShort(factor * risk(moments))}`;
