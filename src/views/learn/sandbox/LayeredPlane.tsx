import type { ComponentProps } from 'react';
import { branchesOf } from '../../../core/market/frontiers';
import { fixedPortfolios, type Layer, type Showing } from '../../../figures/learn/namedPortfolios';
import { noMaximumSharpe } from '../../../reports/market';
import { CheckField } from '../../shared/controls/fields';
import { Aversion, Pin, RiskFree, Short } from '../controls';
import { PlaneFigure } from '../figures/PlaneFigure';
import { WeightsFigure } from '../figures/WeightsFigure';
import css from './sandbox.module.css';
import learnCss from '../learn.module.css';

const layerTitles: Record<Layer, string> = {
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

/** A layer that adds to another is offered only with it. */
const builtOn: Partial<Record<Layer, Layer>> = { dominance: 'mix', cash: 'capital' };

/** The layers that make sense: cash needs money, and a market has too many assets to rank. */
export function offeredLayers(chosen: Layer[], money: boolean, market: boolean): Layer[] {
  const fits = (layer: Layer): boolean =>
    (layer !== 'capital' || money) &&
    !(market && layer === 'rankings') &&
    (!builtOn[layer] || (chosen.includes(builtOn[layer]) && fits(builtOn[layer])));
  return (Object.keys(layerTitles) as Layer[]).filter(fits);
}

function whyMissing(showing: Showing): string | undefined {
  if (!branchesOf(showing))
    return 'There is no single best mix: some bet of these items against each other has no risk at all. Change a risk, or move a correlation away from 1 and −1.';
  return showing.layers.includes('capital') && !fixedPortfolios(showing).sharpe ? noMaximumSharpe : undefined;
}

type LayeredPlaneProps = Pick<
  ComponentProps<typeof PlaneFigure>,
  'showing' | 'edit' | 'onItem' | 'caption'
> & {
  offered: Layer[];
  /** Shown or not. */
  layers: Layer[];
  onLayers: (layers: Layer[]) => void;
  /** The axes are fitted again when this changes. */
  subject?: string;
  /** Says how the plot departs from what was given. */
  remark?: string;
};

/** The plane with its switches and sliders, and the weights along b. */
export function LayeredPlane({ offered, layers, onLayers, subject, remark, ...plane }: LayeredPlaneProps) {
  const { showing, edit } = plane;
  const path = branchesOf(showing)?.upper;
  const controls = { scene: showing, edit };
  const notice = whyMissing(showing) ?? remark;
  const switches = offered.map((layer) => (
    <CheckField
      key={layer}
      checked={layers.includes(layer)}
      onChange={(on) => onLayers(on ? [...layers, layer] : layers.filter((other) => other !== layer))}
    >
      {layerTitles[layer]}
    </CheckField>
  ));
  return (
    <div className={css.layeredPlane}>
      <div className={learnCss.stage} data-stage>
        <div className={learnCss.figures}>
          <PlaneFigure
            key={subject}
            {...plane}
            heading={
              <div className={`row ${css.layers}`} role="group" aria-label="Show">
                {switches}
              </div>
            }
          />
        </div>
        {notice && (
          <p className="well" role="status">
            {notice}
          </p>
        )}
        <div className={learnCss.sliders}>
          <Aversion {...controls} />
          <Pin {...controls} />
          {!showing.frontiers.capped && <Short {...controls} />}
          {showing.layers.includes('capital') && <RiskFree {...controls} />}
        </div>
      </div>
      {path && <WeightsFigure path={path} names={showing.frontiers.names} b={showing.b} />}
    </div>
  );
}
