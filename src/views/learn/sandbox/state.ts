import * as v from 'valibot';
import type { Layer } from '../../../figures/learn/namedPortfolios';
import { defineSection } from '../../../state/section';
import { threeFilms } from '../examples';
import { marketSchema } from '../market/choice';
import { layersSchema, sceneSchema, type Edit, type Scene } from '../scene';

const schema = v.pipe(
  v.object({ scene: sceneSchema, layers: layersSchema, market: v.optional(marketSchema) }),
  // In a link from 0.1.0, a market has no view of its own and is drawn with the items'.
  v.transform(({ scene, layers, market }) => {
    const { b, pinned, short, riskFree } = scene;
    const view = market?.view ?? {
      b,
      pinned,
      short,
      riskFree,
      layers: layers.filter((layer) => layer !== 'mix'),
    };
    return { scene, layers, market: market && { ...market, view } };
  }),
);

const filmLayers: Layer[] = ['cloud', 'frontier', 'minimum', 'optimum'];
export const moneyLayers: Layer[] = [...filmLayers, 'capital'];

export const sandbox = defineSection('sandbox', schema, {
  scene: threeFilms,
  layers: filmLayers,
  market: undefined,
});

export const editSandbox: Edit = (change) => sandbox.set({ scene: { ...sandbox.get().scene, ...change } });

export function openExample(scene: Scene, rankings = false): void {
  const layers = scene.money ? moneyLayers : filmLayers;
  sandbox.set({ scene, market: undefined, layers: rankings ? [...layers, 'rankings'] : layers });
}
