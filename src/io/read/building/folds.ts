import { observations, Role, type Dataset } from '../../../core/data/dataset';
import { findRow, rowCount } from '../../../core/data/sparse';
import { Refusal } from '../../../core/refusal';
import { withFingerprint } from './buildDataset';
import { mainEntry, type Entry } from '../files/entry';
import { foldFile } from '../files/fileNames';
import type { FileSource } from '../files/sources';
import { eachTextRow } from '../tables/text';

/** Refuses a test file whose users all lack a history: every model would give them the same popular list. */
export function checkTestUsers(dataset: Dataset): void {
  const { userIds, folds, ratings } = dataset;
  if (!folds.test) return;
  const table = observations(dataset);
  const has = (user: number, role: number) =>
    folds.test.subarray(table.offsets[user], table.offsets[user + 1]).includes(role);
  // Ratings beside comparisons only ever train.
  const trains = (user: number) =>
    has(user, Role.train) || (table !== ratings && rowCount(ratings, user) > 0);
  const tested = [...userIds.keys()].filter((user) => has(user, Role.test));
  const trained = userIds.find((_, user) => trains(user));
  if (!tested.length || trained === undefined || tested.some(trains)) return;
  throw new Refusal(
    `No test user is in training: the test rows have users such as “${userIds[tested[0]]}”, and the training rows such as “${trained}”. Give both files the same ids.`,
  );
}

/** MovieLens 100K's published splits, as roles for the rows of `u.data`. They add no ratings. */
export async function withFolds(dataset: Dataset, entries: Entry[]): Promise<Dataset> {
  const sources = entries
    .filter(({ use, parts }) => use === 'fold' || parts[0].name === 'u.data')
    .map(({ parts }) => parts[0]);
  const named = (name: string) => sources.find((source) => source.name === name);
  const tests = sources.filter(({ name }) => name.endsWith('.test'));
  if (!tests.length) return dataset;
  const separator = mainEntry(entries)?.table?.separator ?? '\t';
  const [users, items] = [dataset.userIds, dataset.itemIds].map(
    (ids) => new Map(ids.map((id, at) => [id, at])),
  );
  const mark = (source: FileSource, roles: Uint8Array, role: number) =>
    eachTextRow(source, separator, undefined, ([userId, itemId]) => {
      const [user, item] = [users.get(userId), items.get(itemId)];
      const row = user === undefined || item === undefined ? -1 : findRow(dataset.ratings, user, item);
      if (row >= 0) roles[row] = role;
    });

  const folds = tests.map(async (test) => {
    const name = test.name.replace(foldFile, '$1');
    const base = named(`${name}.base`);
    const roles = new Uint8Array(dataset.ratings.item.length);
    // Where the two files are together as long as the whole, the base is the rest and need not be read.
    if (base && base.size + test.size !== named('u.data')?.size)
      await mark(base, roles.fill(Role.unused), Role.train);
    await mark(test, roles, Role.test);
    return [name, roles] as const;
  });
  const read = Object.fromEntries(await Promise.all(folds));
  return withFingerprint({ ...dataset, folds: { ...dataset.folds, ...read } });
}
