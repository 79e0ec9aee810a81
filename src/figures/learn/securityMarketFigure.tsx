import { format } from 'd3';
import { alphaOf, requiredReturn, type Betas } from '../../core/market/capm';
import type { FigureSpec } from '../figureSpec';
import { formatShort, layOut, padded } from '../parts/chart';
import { fitNames } from '../parts/fitNames';
import type { Domain, Frame } from '../parts/look';
import { Dot, Inside, Line, Names, Plot } from '../parts/marks';
import type { Label } from '../parts/placeLabels';
import { mostNames } from './showing';

/**
 * Reward against β. The dashes from an asset to the line are its α, which `alphas` writes after its name. Without a
 * `domain`, the axes hold the assets, the index and cash.
 */
export function securityMarketFigure(
  betas: Betas,
  riskFree: number,
  domain?: Domain,
  alphas = false,
): FigureSpec {
  const { index, assets } = betas;
  const all = [{ name: 'Cash', beta: 0, mu: riskFree }, { ...index, beta: 1 }, ...assets];
  const [xs, ys] = [all.map(({ beta }) => beta), all.map(({ mu }) => mu)];
  const alpha = (asset: Betas['assets'][number]) => 100 * alphaOf(asset, index.mu, riskFree);
  const onLine = (beta: number): [number, number] => [beta, requiredReturn(beta, index.mu, riskFree)];
  const names = all.map(({ name }) => name);
  const points = fitNames(names, 12, 1).map((name, k): Label => {
    const bold = k < 2;
    const text = alphas && !bold ? `${name}, α = ${format('+.1f')(alpha(all[k]))}` : name;
    return {
      key: `point ${k}`,
      x: xs[k],
      y: ys[k],
      text,
      tone: bold ? 'accent' : 'text',
      bold,
      clearance: 0.7,
    };
  });
  const named = assets.length <= mostNames ? points : points.slice(0, 2);
  const summary = assets
    .slice(0, mostNames)
    .map(({ name, beta, mu }) => ` ${name}: β ${formatShort(beta)}, μ ${formatShort(100 * mu)}.`);

  function draw(frame: Frame) {
    const chart = layOut(
      frame,
      { domain: domain?.x ?? padded(xs, 0.1), title: 'Beta β' },
      { domain: domain?.y ?? padded(ys, 0.1), title: 'Reward μ (% a year)', factor: 100 },
    );
    const line = chart.x.domain().map(onLine);
    const [x, y] = onLine(Math.min(0.5, line[1][0]));
    const lineName: Label = { key: 'line', x, y, text: 'Security market line', tone: 'accent' };
    return (
      <Plot chart={chart} description={`Reward against beta.${summary.join('')}`}>
        <Inside>
          {points.map(({ key, x, y }) => (
            <Line key={key} points={[[x, y], onLine(x)]} tone="muted" weight={1.3} dash="dashed" />
          ))}
          <Line points={line} tone="accent" weight={3} />
        </Inside>
        <Names names={[...named, lineName]} avoid={[line]} />
        {points.map(({ key, x, y, tone, bold }, k) => {
          const radius = k < named.length ? 0.42 : 0.26;
          return (
            <Dot key={key} {...{ x, y, tone, radius }} shape={bold ? 'square' : 'circle'} hollow={bold} />
          );
        })}
      </Plot>
    );
  }
  const data = () => ({
    columns: ['Name', 'Beta β', 'Reward μ (% a year)', 'Alpha α (% a year)'],
    rows: assets.map((one) => [one.name, one.beta, 100 * one.mu, alpha(one)]),
  });
  return { id: 'security-market-line', title: 'The security market line', draw, data };
}
