import type { Dataset } from '../../core/data/dataset';
import type { Import } from '../../core/models/imported';
import { reservedNames } from '../../engine/models/listIds';
import { fingerprintOf } from '../../io/read/building/fingerprint';
import type { Ids } from '../../io/read/models/dropKind';
import { workRows, type RecordPlace, type StoredRow } from '../formats/databaseFormat';
import { referenceTo } from '../view';
import { inOrder, newId, nextAt, recordsOf, type Fields } from '../work/work';
import { reindex } from './reindex';

/** An import as it is stored. After a correction its arrays stay as they were read, for the users and items `ids`. */
type StoredImport = Import & { at: number; ids?: Ids };

export const withImportFingerprint = (entry: Omit<Import, 'fingerprint'>): Import => ({
  ...entry,
  fingerprint: fingerprintOf([entry.train, entry.fit].flatMap((output) => Object.values(output ?? [null]))),
});

export const isNameTaken = (name: string, imports: Import[]): boolean =>
  reservedNames.includes(name) || imports.some((entry) => entry.name === name);

/** `entry` with a number after its id or name, if one of `others` has it. */
export function madeUnique(entry: Import, others: Import[]): Import {
  let { id, name } = entry;
  for (let count = 2; isNameTaken(name, others); count++) name = `${entry.name} ${count}`;
  const stem = id === entry.name ? name : id;
  id = stem;
  for (let count = 2; others.some((other) => other.id === id); count++) id = `${stem} ${count}`;
  return id === entry.id && name === entry.name ? entry : { ...entry, id, name };
}

const read = new WeakMap<Fields, Import>();

function importFrom(fields: Fields, dataset: Dataset): Import {
  if (!read.has(fields)) {
    const { at: _, ids, ...entry } = fields as unknown as StoredImport;
    const [train, fit] = [entry.train, entry.fit].map((run) => run && ids && reindex(run, ids, dataset));
    read.set(fields, ids ? withImportFingerprint({ ...entry, train, fit }) : entry);
  }
  return read.get(fields)!;
}

/** A dataset's imports by the ids of their records. Two tabs may have given one name at the same moment. */
function storedImports(dataset: Dataset): Map<string, Import> {
  const found = new Map<string, Import>();
  for (const [key, fields] of inOrder(recordsOf(referenceTo(dataset).id, 'import'))) {
    // A renaming that crossed a deletion leaves a name alone.
    if (!fields.id) continue;
    const [entry, others] = [importFrom(fields, dataset), [...found.values()]];
    const clashes = others.some(({ id, name }) => id === entry.id || name === entry.name);
    found.set(key, clashes ? madeUnique(entry, others) : entry);
  }
  return found;
}

export const importsOf = (dataset: Dataset): Import[] => [...storedImports(dataset).values()];

export function placeOfImport(dataset: Dataset, { id }: Import): RecordPlace {
  const key = [...storedImports(dataset)].find(([, entry]) => entry.id === id)?.[0];
  return [referenceTo(dataset).id, 'import', key ?? newId()];
}

export function rowsOfNewImports(dataset: Dataset, entries: Import[]): StoredRow[] {
  const data = referenceTo(dataset).id;
  const first = nextAt(recordsOf(data, 'import'));
  return entries.flatMap((entry, k) => workRows([data, 'import', newId()], { ...entry, at: first + k }));
}

/** Notes which users and items the imports of `from` were read for, so that lifting a filter brings all of them back. */
export function carriedImports(from: Dataset, to: Dataset): StoredRow[] {
  const { userIds, itemIds } = from;
  const own = (ids: unknown) =>
    fingerprintOf([ids]) === fingerprintOf([{ userIds: to.userIds, itemIds: to.itemIds }]);
  return [...recordsOf(from.fingerprint, 'import')].flatMap(([key, { ids = { userIds, itemIds } }]) =>
    workRows([to.fingerprint, 'import', key], { ids: own(ids) ? undefined : ids }),
  );
}
