import type { ComponentProps } from 'react';
import { branchesOf, landmarksOf, type Layer, type Showing } from '../../../figures/learn/landmarks';
import { CheckField } from '../../shared/fields';
import { Aversion, Pin, RiskFree, Short } from '../controls';
import { PlanePlate } from '../plates/PlanePlate';
import { WeightsPlate } from '../plates/WeightsPlate';
import { editSandbox, sandbox } from './state';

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

/** The chosen layers that make sense: cash needs money, and a market has too many assets to rank or mix by hand. */
export function layersFor(money: boolean, market: boolean): { offered: Layer[]; layers: Layer[] } {
  const chosen = sandbox.get().layers;
  const fits = (layer: Layer): boolean =>
    (layer !== 'capital' || money) &&
    !(market && (layer === 'rankings' || layer === 'mix')) &&
    (!builtOn[layer] || (chosen.includes(builtOn[layer]) && fits(builtOn[layer])));
  const offered = (Object.keys(layerTitles) as Layer[]).filter(fits);
  return { offered, layers: offered.filter((layer) => chosen.includes(layer)) };
}

function whyMissing(showing: Showing): string | undefined {
  if (!branchesOf(showing))
    return 'There is no single best mix: some bet of these items against each other has no risk at all. Change a risk, or move a correlation away from 1 and −1.';
  if (showing.layers.includes('capital') && !landmarksOf(showing).sharpe)
    return 'At this risk-free rate no portfolio has the largest Sharpe ratio, so there is no capital market line.';
  return undefined;
}

type BenchProps = Pick<ComponentProps<typeof PlanePlate>, 'showing' | 'onItem' | 'caption'> & {
  offered: Layer[];
  /** The axes are fitted again when this changes. */
  subject?: string;
  /** Says how the plot departs from what was given. */
  remark?: string;
};

/** The plane with its switches and sliders, and the weights along b. */
export function Bench({ offered, subject, remark, ...plane }: BenchProps) {
  const { scene, layers } = sandbox.use();
  const { showing } = plane;
  const path = branchesOf(showing)?.upper;
  const controls = { scene: { ...scene, money: showing.money }, edit: editSandbox };
  const notice = whyMissing(showing) ?? remark;
  const switches = offered.map((layer) => (
    <CheckField
      key={layer}
      checked={layers.includes(layer)}
      onChange={(on) =>
        sandbox.set({ layers: on ? [...layers, layer] : layers.filter((other) => other !== layer) })
      }
    >
      {layerTitles[layer]}
    </CheckField>
  ));
  return (
    <div className="bench">
      <div className="stage">
        <div className="figures">
          <PlanePlate
            key={subject}
            {...plane}
            edit={editSandbox}
            heading={
              <div className="row layers" role="group" aria-label="Show">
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
        <div className="knobs">
          <Aversion {...controls} />
          <Pin {...controls} />
          <Short {...controls} />
          {showing.layers.includes('capital') && <RiskFree {...controls} />}
        </div>
      </div>
      {path && <WeightsPlate path={path} names={showing.frontiers.names} b={scene.b} />}
    </div>
  );
}
