import type { ImportedFactors, ImportedLists, ImportedOutput } from '../../core/models/imported';
import type { Ids } from '../../io/read/models/dropKind';

/** For each of `ids`, its index in `among`, or −1. */
export function indicesIn(among: string[], ids: string[]): number[] {
  const indices = new Map(among.map((id, index) => [id, index]));
  return ids.map((id) => indices.get(id) ?? -1);
}

function gather<T extends Float32Array | Uint8Array>(values: T, rows: number[], size = 1): T {
  const gathered = new (values.constructor as new (length: number) => T)(rows.length * size);
  rows.forEach(
    (row, at) => row < 0 || gathered.set(values.subarray(row * size, (row + 1) * size), at * size),
  );
  return gathered;
}

function reindexFactors(model: ImportedFactors, users: number[], items: number[]): ImportedFactors {
  return {
    ...model,
    user: gather(model.user, users, model.size),
    item: gather(model.item, items, model.size),
    bias: model.bias && gather(model.bias, items),
    hasUser: gather(model.hasUser, users),
    hasItem: gather(model.hasItem, items),
  };
}

function reindexLists(model: ImportedLists, users: number[], newItems: number[]): ImportedLists {
  const { depth } = model;
  const places = users.flatMap((user) => {
    const row = Array.from({ length: user < 0 ? 0 : depth }, (_, rank) => user * depth + rank);
    const kept = row.filter((place) => newItems[model.item[place]] >= 0);
    return Array.from({ length: depth }, (_, rank) => kept[rank] ?? -1);
  });
  return {
    ...model,
    item: Int32Array.from(places, (place) => (place < 0 ? -1 : newItems[model.item[place]])),
    score: gather(model.score, places),
    ...(model.mu && model.sigma && { mu: gather(model.mu, places), sigma: gather(model.sigma, places) }),
  };
}

/** A model that was read for the users and items `from`, by the indices of `to`. Those that `to` lacks are left out. */
export function reindex(model: ImportedOutput, from: Ids, to: Ids): ImportedOutput {
  const users = indicesIn(from.userIds, to.userIds);
  return model.kind === 'factors'
    ? reindexFactors(model, users, indicesIn(from.itemIds, to.itemIds))
    : reindexLists(model, users, indicesIn(to.itemIds, from.itemIds));
}
