import { mostAssets } from '../../core/market/market';
import { Refusal } from '../../core/refusal';

export function checkAssetCount(count: number): void {
  if (count < 2) throw new Refusal('a market needs at least two assets, each in a column of its own.');
  if (count > mostAssets) throw new Refusal(`it holds more than the limit of ${mostAssets} assets.`);
}
