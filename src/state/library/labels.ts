import type { Attribute, Dataset } from '../../core/data/dataset';
import { withLabels } from '../../io/read/building/buildDataset';

export interface JoinedLabels {
  /** `fresh`, with the stored labels wherever it has none. If any differ, it takes none of the new ones in their place. */
  dataset: Dataset;
  /** Stored labels that the new files give otherwise. */
  changes: { from: string; to: string }[];
  /** The new files lack some stored labels. */
  lacks: boolean;
}

/** The titles and attributes of a dataset that is read again, joined with those stored, so that none is lost. */
export function joinLabels(stored: Dataset, fresh: Dataset): JoinedLabels {
  const changes: JoinedLabels['changes'] = [];
  let lacks = false;

  function join(old: string[], given: string[] = [], blanks: string[] = []): string[] {
    const isSet = (values: string[], at: number) => Boolean(values[at]) && values[at] !== blanks[at];
    const differing = [...old.keys()].filter((at) => isSet(old, at) && given[at] !== old[at]);
    const changed = differing.filter((at) => isSet(given, at));
    for (const at of changed) changes.push({ from: old[at], to: given[at] });
    lacks ||= differing.length > changed.length;
    return changed.length ? old : old.map((value, at) => (isSet(given, at) ? given[at] : value));
  }
  const joinAll = (old: Attribute[] = [], given: Attribute[] = []) => [
    ...old.map(({ name, values }) => ({
      name,
      values: join(values, given.find((other) => other.name === name)?.values),
    })),
    ...given.filter(({ name }) => !old.some((other) => other.name === name)),
  ];

  const titles = join(stored.titles, fresh.titles, withLabels(stored, {}).titles);
  const attributes = joinAll(stored.attributes, fresh.attributes);
  const itemAttributes = joinAll(stored.itemAttributes, fresh.itemAttributes);
  // A project of format 1 lacks the events that its files give today.
  const events = fresh.events ?? stored.events;
  return { dataset: { ...fresh, events, titles, attributes, itemAttributes }, changes, lacks };
}

/** The labels of `from` for the users and items of `to`, as a dataset that is otherwise `to`. */
export function labelsOn(from: Dataset, to: Dataset): Dataset {
  const byId = (ids: string[], values: string[]) => new Map(ids.map((id, at) => [id, values[at]]));
  const byName = (ids: string[], attributes: Attribute[] = []) =>
    new Map(attributes.map(({ name, values }) => [name, byId(ids, values)]));
  return withLabels(to, {
    titles: byId(from.itemIds, from.titles),
    attributes: byName(from.userIds, from.attributes),
    itemAttributes: byName(from.itemIds, from.itemAttributes),
  });
}
