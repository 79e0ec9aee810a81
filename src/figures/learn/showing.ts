import type { NamedPortfolios, PortfolioChoices, PortfolioId } from '../../core/market/portfolios';
import { risk, type Moments } from '../../core/portfolio/moments';
import { formatShort, layOut, type Chart } from '../parts/chart';
import type { Domain, Frame } from '../parts/look';

export const layerTitles = {
  cloud: 'Cloud',
  frontier: 'Frontier',
  minimum: 'Min. variance',
  optimum: 'Contours',
  rankings: 'Rankings',
  mix: 'Your mix',
  dominance: 'What it dominates',
  capital: 'Capital market line',
  cash: 'With cash',
};
export type Layer = keyof typeof layerTitles;
export const layerNames = Object.keys(layerTitles) as Layer[];

/** What is shown of some items in the μ–σ plane. */
export interface Showing extends PortfolioChoices {
  layers: Layer[];
  b: number;
  weights: number[];
  portfolios: NamedPortfolios;
}

const layerOf: Partial<Record<PortfolioId, Layer>> = { pinned: 'optimum', sharpe: 'capital' };

/** Those whose layers are on. */
export const shownPortfolios = ({ portfolios, layers }: Pick<Showing, 'portfolios' | 'layers'>) =>
  Object.values(portfolios).filter(({ id }) => layers.some((layer) => layer === (layerOf[id] ?? id)));

export const factorOf = (money: boolean): number => (money ? 100 : 1);
export const unitOf = (money: boolean): string => (money ? '% a year' : 'stars');

export const layOutPortfolios = (frame: Frame, domain: Domain, money: boolean): Chart =>
  layOut(
    frame,
    { domain: domain.x, title: `Risk σ (${unitOf(money)})`, factor: factorOf(money) },
    { domain: domain.y, title: `Reward μ (${unitOf(money)})`, factor: factorOf(money) },
  );

export const figuresOf = (moments: Moments, money: boolean): string =>
  `μ ${formatShort(factorOf(money) * moments.mean)}, σ ${formatShort(factorOf(money) * risk(moments))}`;

/** More items than this are left unnamed. */
export const mostNames = 30;
