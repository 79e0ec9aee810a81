import * as v from 'valibot';
import type { Layer } from '../../../figures/learn/showing';
import { defineViewPart } from '../../../state/viewPart';
import { threeFilms } from '../examples';
import { marketSchema } from '../market/choice';
import { layersSchema, sceneSchema, type Edit, type Scene } from '../scene';

const schema = v.object({ scene: sceneSchema, layers: layersSchema, market: v.optional(marketSchema) });

const filmLayers: Layer[] = ['cloud', 'frontier', 'minimum', 'optimum'];
export const moneyLayers: Layer[] = [...filmLayers, 'capital'];

export const sandbox = defineViewPart('sandbox', schema, {
  scene: threeFilms,
  layers: filmLayers,
  market: undefined,
});

export const editSandbox: Edit = ({ layers = sandbox.get().layers, ...change }) =>
  sandbox.set({ scene: { ...sandbox.get().scene, ...change }, layers });

export function openExample(scene: Scene, rankings = false): void {
  const layers = scene.money ? moneyLayers : filmLayers;
  sandbox.set({ scene, market: undefined, layers: rankings ? [...layers, 'rankings'] : layers });
}
