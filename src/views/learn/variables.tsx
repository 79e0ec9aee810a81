import type { ComponentType } from 'react';
import { riskAversionLimits } from '../../engine/settings/settings';
import { factorOf } from '../../figures/learn/showing';
import type { Range } from '../../figures/parts/look';
import { Aversion, Slider, type AmountProps } from './controls';
import { clamp, limits, tidy, withItem, withRho, type Scene, type StageProps } from './scene';

/** One number of a scene that the reader can set. */
export interface Variable {
  range: Range;
  /** Without a step, it moves by factors. */
  step?: number;
  /** The item that it moves on the plane. */
  item?: number;
  get: (scene: Scene) => number;
  set: (scene: Scene, value: number) => Partial<Scene>;
  Input: ComponentType<StageProps>;
}

type Look = Omit<AmountProps, 'value' | 'onChange'> & { step: number };

export function slider({ get, set, item, ...look }: Look & Pick<Variable, 'get' | 'set' | 'item'>): Variable {
  const Input = (stage: StageProps) => (
    <Slider {...look} value={get(stage)} onChange={(value) => stage.edit(set(stage, value))} />
  );
  return { range: look.range, step: look.step, item, get, set, Input };
}

export const toStep = (value: number, step: number): number => tidy(step * Math.round(value / step));

/** A slider for a number that only its lesson knows, kept in the scene under `name`. */
export const ownSlider = (name: string, initial: number, look: Look): Variable =>
  slider({
    ...look,
    get: ({ values }) => toStep(clamp(values?.[name] ?? initial, look.range), look.step),
    set: ({ values }, value) => ({ values: { ...values, [name]: value } }),
  });

/** A slider for one of the scene's own numbers. */
export const sceneSlider = (key: 'riskFree' | 'count', look: Omit<Look, 'range'>): Variable =>
  slider({ ...look, range: limits[key], get: (scene) => scene[key], set: (_, value) => ({ [key]: value }) });

export const RiskFree = sceneSlider('riskFree', {
  label: 'Risk-free rate, %',
  step: 0.001,
  factor: 100,
}).Input;

export const aversion: Variable = {
  range: riskAversionLimits as Range,
  get: ({ b }) => b,
  set: (_, b) => ({ b }),
  Input: Aversion,
};

export const riskOf = ({ items, money }: Scene, item: number, most: number): Variable =>
  slider({
    label: `Risk σ of ${items[item].name}${money ? ', %' : ''}`,
    range: [money ? 0.02 : 0.1, most],
    step: money ? 0.002 : 0.01,
    factor: factorOf(money),
    item,
    get: (scene) => scene.items[item].sigma,
    set: (scene, sigma) => withItem(scene, item, { sigma }),
  });

/** Of the first two items. */
export const correlationFrom = (least: number): Variable =>
  slider({
    label: 'Correlation ρ',
    range: [least, 1],
    step: 0.01,
    get: ({ rho }) => Math.max(least, rho[1][0]),
    set: (scene, value) => withRho(scene, 1, 0, value),
  });

/** The first item takes the rest. */
export const secondWeight = ({ items }: Scene): Variable =>
  slider({
    label: `Weight: ${items[1].name}`,
    range: [0, 1],
    step: 0.01,
    share: true,
    get: ({ weights }) => weights[1],
    set: (_, weight) => ({ weights: items.map((_, k) => [tidy(1 - weight), weight][k] ?? 0) }),
  });
