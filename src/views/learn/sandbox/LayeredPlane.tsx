import { branchesOf } from '../../../core/market/frontiers';
import { layerNames, layerTitles, type Layer } from '../../../figures/learn/showing';
import { noMaximumSharpe } from '../../../reports/market';
import { CheckField } from '../../shared/controls/fields';
import { Aversion, Pin, Short } from '../controls';
import { PlaneFigure, type PlaneFigureProps } from '../figures/PlaneFigure';
import { WeightsFigure } from '../figures/WeightsFigure';
import type { LiveScene } from '../scene';
import { Staged } from '../Staged';
import { RiskFree } from '../variables';
import css from './sandbox.module.css';

/** A layer that adds to another is offered only with it. */
const builtOn: Partial<Record<Layer, Layer>> = { dominance: 'mix', cash: 'capital' };

/** Cash needs money, and a market's assets are too many to rank. */
function fits(layer: Layer, chosen: Layer[], money: boolean, market: boolean): boolean {
  const base = builtOn[layer];
  if (base) return chosen.includes(base) && fits(base, chosen, money, market);
  return layer === 'capital' ? money : layer !== 'rankings' || !market;
}

/** Those of the chosen layers that make sense. */
export const fittingLayers = (chosen: Layer[], money: boolean, market: boolean): Layer[] =>
  chosen.filter((layer) => fits(layer, chosen, money, market));

function whyMissing(stage: LiveScene): string | undefined {
  if (!branchesOf(stage))
    return 'There is no single best mix: some bet of these items against each other has no risk at all. Change a risk, or move a correlation away from 1 and −1.';
  return stage.layers.includes('capital') && !stage.portfolios.sharpe ? noMaximumSharpe : undefined;
}

/**
 * The plane with its switches and sliders, and the weights along b. The axes are fitted again when the `subject` changes,
 * and a `remark` says how the plot departs from what was given.
 */
export function LayeredPlane({
  subject,
  remark,
  ...stage
}: PlaneFigureProps & { subject: string; remark?: string }) {
  const { layers, money, movable, edit } = stage;
  const notice = whyMissing(stage) ?? remark;
  const offered = layerNames.filter((layer) => fits(layer, layers, money, !movable));
  const heading = (
    <div className={`row ${css.layers}`} role="group" aria-label="Show">
      {offered.map((layer) => (
        <CheckField
          key={layer}
          checked={layers.includes(layer)}
          onChange={(on) =>
            edit({ layers: on ? [...layers, layer] : layers.filter((other) => other !== layer) })
          }
        >
          {layerTitles[layer]}
        </CheckField>
      ))}
    </div>
  );
  const controls = [Aversion, Pin, Short, ...(layers.includes('capital') ? [RiskFree] : [])];
  return (
    <div className={css.layeredPlane}>
      <Staged
        stage={stage}
        controls={controls}
        figures={<PlaneFigure key={subject} {...stage} heading={heading} />}
      >
        {notice && (
          <p className="well" role="status">
            {notice}
          </p>
        )}
      </Staged>
      <WeightsFigure {...stage} />
    </div>
  );
}
