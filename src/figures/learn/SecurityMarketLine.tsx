import { format } from 'd3';
import { alphaOf, requiredReturn, type Betas } from '../../core/market/capm';
import { formatShort, layOut, padded } from '../parts/chart';
import { fitNames } from '../parts/fitNames';
import type { Domain, Frame } from '../parts/look';
import { Dot, Inside, Line, Names, Plot } from '../parts/marks';
import type { Label } from '../parts/placeLabels';
import { mostNames } from './planeLayout';

export interface SecurityMarketLineProps {
  betas: Betas;
  riskFree: number;
  /** By default the axes hold the assets, the index and cash. */
  domain?: Domain;
  /** Writes each asset's α after its name. */
  alphas?: boolean;
}

/** Reward against β. The dashes from an asset to the line are its α. */
export function SecurityMarketLine({
  frame,
  betas: { index, assets },
  riskFree,
  domain,
  alphas,
}: SecurityMarketLineProps & { frame: Frame }) {
  const anchors = [
    { name: 'Cash', beta: 0, mu: riskFree },
    { name: index.name, beta: 1, mu: index.mu },
  ];
  const all = [...anchors, ...assets];
  const around = (key: 'beta' | 'mu') =>
    padded(
      all.map((one) => one[key]),
      0.1,
    );
  const chart = layOut(
    frame,
    { domain: domain?.x ?? around('beta'), title: 'Beta β' },
    { domain: domain?.y ?? around('mu'), title: 'Reward μ (% a year)', factor: 100 },
  );
  const onLine = (beta: number): [number, number] => [beta, requiredReturn(beta, index.mu, riskFree)];
  const line = chart.x.domain().map(onLine);
  const titles = fitNames(
    all.map(({ name }) => name),
    12,
    1,
  );
  const points = all.map((one, k): Label => {
    const bold = k < anchors.length;
    const alpha = alphas && !bold ? `, α = ${format('+.1f')(100 * alphaOf(one, index.mu, riskFree))}` : '';
    return {
      key: `point ${k}`,
      x: one.beta,
      y: one.mu,
      text: titles[k] + alpha,
      tone: bold ? 'accent' : 'text',
      bold,
      clearance: 0.7,
    };
  });
  const named = assets.length <= mostNames;
  const [x, y] = onLine(Math.min(0.5, line[1][0]));
  const lineName: Label = { key: 'line', x, y, text: 'Security market line', tone: 'accent' };
  const summary = assets
    .slice(0, mostNames)
    .map(({ name, beta, mu }) => ` ${name}: β ${formatShort(beta)}, μ ${formatShort(100 * mu)}.`);
  return (
    <Plot chart={chart} description={`Reward against beta.${summary.join('')}`}>
      <Inside>
        {points.map(({ key, x, y }) => (
          <Line key={key} points={[[x, y], onLine(x)]} tone="muted" weight={1.3} dash="dashed" />
        ))}
        <Line points={line} tone="accent" weight={3} />
      </Inside>
      <Names names={[...points.filter(({ bold }) => named || bold), lineName]} avoid={[line]} />
      {points.map(({ key, x, y, tone, bold }) => (
        <Dot
          key={key}
          x={x}
          y={y}
          tone={tone}
          shape={bold ? 'square' : 'circle'}
          radius={named || bold ? 0.42 : 0.26}
          hollow={bold}
        />
      ))}
    </Plot>
  );
}
