import * as v from 'valibot';
import { create } from 'zustand';
import { quantities, type Market } from '../../../core/market/market';
import { syntheticMarket } from '../../../core/market/synthetic';
import { layerNames, type Layer } from '../../../figures/learn/landmarks';
import type { InputFile } from '../../../io/read/inputFile';
import { defineSection } from '../../../state/section';
import { notify } from '../../../state/session';
import { threeFilms, threeFunds } from '../examples';
import { sceneSchema, type Edit, type Scene } from '../scene';
import { reading } from '../../../state/libraryReading';

const date = v.optional(v.pipe(v.string(), v.isoDate()));

/** A market as a link names it: never its contents. */
const marketSchema = v.object({
  id: v.pipe(v.string(), v.maxLength(16)),
  name: v.pipe(v.string(), v.maxLength(255)),
  from: date,
  to: date,
  reading: v.optional(v.picklist(quantities)),
});
export type MarketChoice = v.InferOutput<typeof marketSchema>;

const schema = v.object({
  scene: sceneSchema,
  layers: v.pipe(v.array(v.picklist(layerNames)), v.maxLength(layerNames.length)),
  market: v.optional(marketSchema),
});

const filmLayers: Layer[] = ['cloud', 'frontier', 'minimum', 'optimum'];
const moneyLayers: Layer[] = [...filmLayers, 'capital'];

export const sandbox = defineSection('sandbox', schema, { scene: threeFilms, layers: filmLayers });

export const editSandbox: Edit = (change) => sandbox.set({ scene: { ...sandbox.get().scene, ...change } });

export const synthetic = { id: 'synthetic', name: 'Synthetic market' };

/** The markets opened since the page loaded, by fingerprint. */
export const useMarkets = create<Record<string, Market>>(() => ({ [synthetic.id]: syntheticMarket() }));

export function openExample(scene: Scene, rankings = false): void {
  const layers = scene.money ? moneyLayers : filmLayers;
  sandbox.set({ scene, market: undefined, layers: rankings ? [...layers, 'rankings'] : layers });
}

/** The typed items stay, for when the market is closed. */
function openMarket(market: MarketChoice): void {
  const { scene, market: before } = sandbox.get();
  sandbox.set(before ? { market } : { market, layers: moneyLayers, scene: { ...scene, b: threeFunds.b } });
}

export const openSyntheticMarket = (): void => openMarket(synthetic);

export async function openMarketFile(files: InputFile[]): Promise<void> {
  if (files.length !== 1) return notify('error', 'A market is one file. Open just that one.');
  const [file] = files;
  await reading(`Reading ${file.path}`, async ({ reader }) => {
    const { id, market } = await reader.market(file);
    const wanted = sandbox.get().market;
    if (wanted && wanted.id !== id && !Object.hasOwn(useMarkets.getState(), wanted.id))
      notify(
        'info',
        `This is not the “${wanted.name}” that the link was made with, so its numbers will differ.`,
      );
    useMarkets.setState({ [id]: market });
    if (wanted?.id !== id) openMarket({ id, name: file.path });
  });
}
