import { format } from 'd3';
import { alphaOf, requiredReturn, type Betas } from '../../core/market/capm';
import { Axes, Clipped } from '../parts/Axes';
import { formatShort, layOut, padded } from '../parts/chart';
import { Curve } from '../parts/Curve';
import { Figure } from '../parts/Figure';
import { fitNames } from '../parts/fitNames';
import { Labels } from '../parts/Labels';
import type { Domain, Frame } from '../parts/look';
import { Mark } from '../parts/Mark';
import { boxAround, placeLabels, type Label } from '../parts/placeLabels';
import { graphOf, labelAlong } from './labelAlong';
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
  betas,
  riskFree,
  domain,
  alphas,
}: SecurityMarketLineProps & { frame: Frame }) {
  const { index, assets } = betas;
  const { size } = frame;
  const anchors = [
    { name: 'Cash', beta: 0, mu: riskFree },
    { name: index.name, beta: 1, mu: index.mu },
  ];
  const all = [...anchors, ...assets];
  const chart = layOut(
    frame,
    {
      domain:
        domain?.x ??
        padded(
          all.map(({ beta }) => beta),
          0.1,
        ),
      title: 'Beta β',
    },
    {
      domain:
        domain?.y ??
        padded(
          all.map(({ mu }) => mu),
          0.1,
        ),
      title: 'Reward μ (% a year)',
      factor: 100,
    },
  );
  const required = (beta: number) => requiredReturn(beta, index.mu, riskFree);
  const line = graphOf(chart, required);
  const names = fitNames(
    all.map(({ name }) => name),
    size * 12,
    size,
  );
  const points = all.map((one, k) => {
    const anchor = k < anchors.length;
    const alpha = alphas && !anchor ? `, α = ${format('+.1f')(100 * alphaOf(one, index.mu, riskFree))}` : '';
    return {
      key: `point ${k}`,
      x: chart.x(one.beta),
      y: chart.y(one.mu),
      foot: chart.y(required(one.beta)),
      text: names[k] + alpha,
      tone: anchor ? 'accent' : 'text',
      bold: anchor,
      clearance: 0.7,
    } satisfies Label & { foot: number };
  });
  const named = assets.length <= mostNames;
  const labels = placeLabels(
    frame,
    [
      ...points.slice(0, anchors.length),
      ...labelAlong(chart, line, 0.97, 'Security market line', 'accent'),
      ...(named ? points.slice(anchors.length) : []),
    ],
    { bounds: chart.box, obstacles: points.map((point) => boxAround(point, size * 0.5)), lines: line },
  );
  const summary = assets
    .slice(0, mostNames)
    .map(({ name, beta, mu }) => ` ${name}: β ${formatShort(beta)}, μ ${formatShort(100 * mu)}.`);
  return (
    <Figure frame={frame} description={`Reward against beta.${summary.join('')}`}>
      <Axes chart={chart} />
      <Clipped chart={chart}>
        {points.map(({ key, x, y, foot }) => (
          <Curve
            key={key}
            frame={frame}
            along={[
              { x, y },
              { x, y: foot },
            ]}
            tone="muted"
            weight={1.3}
            dash="dashed"
          />
        ))}
        <Curve frame={frame} along={line} tone="accent" weight={3} />
      </Clipped>
      <Labels frame={frame} labels={labels} />
      {points.map(({ key, x, y, tone, bold }) => (
        <Mark
          key={key}
          frame={frame}
          x={x}
          y={y}
          tone={tone}
          shape={bold ? 'square' : 'circle'}
          radius={named || bold ? 0.42 : 0.26}
          hollow={bold}
        />
      ))}
    </Figure>
  );
}
